import { type ActionAnswer, actionAnswer, type ExecutionMode } from '../protocol/action';
import { Author, type Envelope } from '../protocol/envelope';
import { Fault, parse } from '../protocol/fault';
import { stateRequest } from '../protocol/graph';
import { defaults } from '../protocol/limits';
import { initializePayload, negotiate, resumePayload } from '../protocol/session';
import { accepted, Dispatcher } from './actions/dispatcher';
import { capabilities } from './capabilities';
import { IdempotencyKeys } from './idempotency';
import { Journal } from './journal';
import { Observation } from './observation';
import type { Outlet, Sites, Store } from './ports';
import { Prompts } from './prompts';
import type { Session } from './session';
import { Sessions } from './sessions';
import { snapshotOf } from './tab/snapshot';
import type { Tab } from './tab/tab';

export interface RuntimePorts {
  outlet: Outlet;
  /** Outlives the background, but not the browser. */
  sessionStore: Store;
  /** Outlives the browser. */
  localStore: Store;
  sites: Sites;
  /** The shared tabs, the latest last. */
  tabs(): Tab[];
  modes: readonly ExecutionMode[];
  /** Whether the person has handed approval to the controller. */
  controllerApproves: boolean;
  /** Something that the person sees has changed. */
  onChange(): void;
}

type Reply = [type: string, payload: object];

/** The UIAP Action Runtime: answers each request of each session. */
export class Runtime {
  readonly sessions: Sessions;
  readonly prompts: Prompts;
  readonly #author = new Author({ role: 'bridge', id: 'uiap-bridge' });
  readonly #journal: Journal;
  readonly #keys: IdempotencyKeys;
  readonly #dispatcher: Dispatcher;

  constructor(private readonly ports: RuntimePorts) {
    const { outlet, sessionStore, localStore, sites, modes, onChange } = ports;
    this.sessions = new Sessions(sessionStore, () => {
      outlet.announce();
      onChange();
    });
    this.prompts = new Prompts(onChange);
    this.#journal = new Journal(sessionStore);
    this.#keys = new IdempotencyKeys(localStore);
    this.#dispatcher = new Dispatcher({
      author: this.#author,
      outlet,
      journal: this.#journal,
      keys: this.#keys,
      prompts: this.prompts,
      sites,
      modes,
      workplaceOf: (session) => ({ tabs: ports.tabs, select: (tab) => this.#select(session, tab) }),
    });
  }

  /** Takes up the sessions of an earlier background, and ends the actions that it left open. */
  async restore(): Promise<void> {
    const [stored] = await Promise.all([this.ports.sessionStore.getAll(), this.#keys.load()]);
    this.sessions.load(stored);
    for (const [handle, entry] of this.#journal.load(stored)) {
      const session = this.sessions.find(entry.sessionId);
      const asked = { id: entry.requestId, sessionId: entry.sessionId, type: 'action.request' };
      void session?.once(asked, async () =>
        this.#author.response(asked, 'action.accepted', accepted(handle, entry.actionId)),
      );
      if (entry.result) session?.keep(entry.result);
      else if (session) this.#dispatcher.recover(session, handle, entry);
    }
  }

  /** Must be awaited before any answer or event leaves, so that no accepted action is forgotten in a restart. */
  secure(): Promise<void> {
    return this.#journal.secure();
  }

  /** `sessionId` is the session that the request was sent to, if any. */
  handle(message: Envelope, sessionId: string | undefined): Promise<Envelope> {
    const answer = async (reply: () => Reply | Promise<Reply>) => {
      const asked = { id: message.id, sessionId };
      try {
        return this.#author.response(asked, ...(await reply()));
      } catch (error) {
        return this.#author.error(asked, Fault.from(error));
      }
    };
    if (sessionId === undefined) return answer(() => this.#initialize(message));
    const session = this.sessions.find(sessionId);
    if (!session)
      return answer(() => fail('unknown_session', 'There is no such session. Start one with session.initialize.'));
    session.usedAt = Date.now();
    return session.once(message, () => answer(() => this.#reply(session, message)));
  }

  async #initialize({ type, payload, source }: Envelope): Promise<Reply> {
    if (type !== 'session.initialize') fail('bad_request', 'type: only session.initialize goes to the sessions path');
    const offer = parse(initializePayload, payload, 'payload');
    const selected = negotiate(offer);
    const { id, record } = await this.sessions.open(offer.peer?.name?.trim() || source.id);
    return [
      'session.initialized',
      { sessionId: id, ...selected, resumeToken: record.resumeToken, heartbeatMs: defaults.heartbeatMs },
    ];
  }

  async #reply(session: Session, message: Envelope): Promise<Reply> {
    const { type, payload } = message;
    if (session.isEnding) fail('session_not_active', 'The session is ending. Start a new one with session.initialize.');
    switch (type) {
      case 'session.ping':
        return ['session.pong', {}];
      case 'session.resume':
        return ['session.resumed', resume(session, parse(resumePayload, payload, 'payload').resumeToken)];
      case 'session.terminate':
        await this.sessions.end(session);
        return ['session.terminated', {}];
      case 'capabilities.get':
        return ['capabilities.list', await capabilities(this.ports.modes, this.#tabIfAny(session))];
      case 'web.state.get':
        return [
          'web.state.snapshot',
          { graph: await snapshotOf(this.#tabOf(session), parse(stateRequest, payload, 'payload')) },
        ];
      case 'web.observe.start':
        return ['web.observe.started', { graph: await this.#observe(session, payload) }];
      case 'web.observe.stop':
        session.observation?.stop();
        session.observation = undefined;
        return ['web.observe.stopped', {}];
      case 'action.request':
        return ['action.accepted', await this.#dispatcher.accept(session, message, () => this.#tabOf(session))];
      case 'action.cancel':
        return ['action.cancelled', cancel(session, parse(actionAnswer, payload, 'payload'))];
      case 'action.confirmation.grant':
      case 'action.confirmation.deny':
        return [
          'action.confirmation.acknowledged',
          this.#confirm(session, parse(actionAnswer, payload, 'payload'), type.endsWith('grant')),
        ];
      case 'session.initialize':
        return fail('bad_request', 'type: session.initialize goes to the sessions path');
      default:
        return fail('unknown_message_type', `type: there is no request ${JSON.stringify(type)}`);
    }
  }

  /** A session stays with its tab for as long as that is shared, and then takes the last that the person shared. */
  #tabIfAny({ record }: Session): Tab | undefined {
    const tabs = this.ports.tabs();
    return tabs.find(({ id }) => id === record.tabId) ?? tabs.findLast(({ opener }) => !opener) ?? tabs.at(-1);
  }

  #tabOf(session: Session): Tab {
    const tab = this.#tabIfAny(session);
    if (!tab)
      fail('runtime_unavailable', 'No tab is shared. Ask the person to open the UIAP Bridge popup and share one.');
    this.#select(session, tab);
    return tab;
  }

  #select(session: Session, tab: Tab): void {
    if (session.record.tabId === tab.id) return;
    session.record.tabId = tab.id;
    this.sessions.save(session).catch(() => {});
  }

  #observe(session: Session, payload: unknown) {
    const { maxElements } = parse(stateRequest, payload, 'payload');
    const earlier = session.observation;
    session.observation = new Observation(
      this.#tabOf(session),
      (type, news) => void this.ports.outlet.emit(this.#author.event(type, news, session.id), false),
    );
    earlier?.stop();
    return session.observation.start({ maxElements });
  }

  #confirm(session: Session, { actionHandle, confirmationId, reason }: ActionAnswer, agreed: boolean): object {
    if (agreed && !this.ports.controllerApproves)
      fail('permission_denied', 'Only the person can approve, in the UIAP Bridge popup. Wait for the result.');
    const open = actionOf(session, actionHandle).confirmation?.confirmationId;
    if (!open || (confirmationId ?? open) !== open || !this.prompts.answer(open, { agreed, reason })) {
      fail('bad_request', 'payload.actionHandle: the action is not waiting for this confirmation');
    }
    return { actionHandle, confirmationId: open };
  }
}

function fail(code: Fault['code'], message: string): never {
  throw new Fault(code, message);
}

function actionOf(session: Session, handle: string) {
  const why = session.results.has(handle) ? 'the action has ended already' : 'the session has no such action';
  return session.unfinished.get(handle)?.lifecycle ?? fail('bad_request', `payload.actionHandle: ${why}`);
}

function cancel(session: Session, { actionHandle, reason }: ActionAnswer): object {
  actionOf(session, actionHandle).cancel('The agent cancelled the action.', 'agent');
  return { actionHandle, status: 'cancelled', reason };
}

function resume({ record, unfinished, results }: Session, resumeToken: string): object {
  if (resumeToken !== record.resumeToken)
    fail('permission_denied', "payload.resumeToken: this is not the session's token");
  const open = [...unfinished.values()].map(({ lifecycle: { handle, actionId, state, confirmation } }) => ({
    actionHandle: handle,
    actionId,
    state,
    confirmation,
  }));
  return { resumeToken, unfinished: open, results: [...results.values()] };
}
