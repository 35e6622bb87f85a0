import { type ActionAnswer, actionAnswer } from '../protocol/action';
import { Author, type Envelope } from '../protocol/envelope';
import { Fault, parse } from '../protocol/fault';
import { type PageGraph, stateRequest } from '../protocol/graph';
import { defaults } from '../protocol/limits';
import { initializePayload, negotiate, type ResumePayload, resumePayload } from '../protocol/session';
import { accepted, Dispatcher } from './actions/dispatcher';
import { interrupt, WHY } from './actions/holding';
import { capabilities } from './capabilities';
import { IdempotencyKeys } from './idempotency';
import { Journal } from './journal';
import { Observation } from './observation';
import type { RuntimePorts } from './ports';
import type { Session } from './session';
import { Sessions } from './sessions';
import { snapshotOf } from './tab/snapshot';
import type { Tab } from './tab/tab';
import { Workplaces } from './workplaces';

type Reply = [type: string, payload: object];

/** The UIAP Action Runtime: answers each request of each session of one controller. */
export class Runtime {
  readonly sessions: Sessions;
  readonly #author = new Author({ role: 'bridge', id: 'uiap-bridge' });
  readonly #journal: Journal;
  readonly #keys: IdempotencyKeys;
  readonly #workplaces: Workplaces;
  readonly #dispatcher: Dispatcher;

  constructor(private readonly ports: RuntimePorts) {
    this.sessions = new Sessions(ports.sessionStore, () => {
      ports.outlet.announce();
      ports.onChange();
    });
    this.#journal = new Journal(ports.sessionStore);
    this.#keys = new IdempotencyKeys(ports.localStore);
    this.#workplaces = new Workplaces(this.sessions, ports.tabs);
    this.#dispatcher = new Dispatcher({
      ...ports,
      author: this.#author,
      journal: this.#journal,
      keys: this.#keys,
      workplaces: this.#workplaces,
    });
  }

  /** Takes up the sessions of an earlier background, and ends the actions that it left open. */
  async restore(): Promise<void> {
    const [stored] = await Promise.all([this.ports.sessionStore.getAll(), this.#keys.load()]);
    this.sessions.load(stored);
    for (const [handle, entry] of this.#journal.load(stored, (id) => this.sessions.find(id) !== undefined)) {
      const session = this.sessions.find(entry.sessionId) as Session;
      const asked = { id: entry.requestId, sessionId: entry.sessionId, type: 'action.request' };
      void session.once(asked, async () =>
        this.#author.response(asked, 'action.accepted', accepted(handle, entry.actionId)),
      );
      if (entry.stage === 'told' && entry.result) session.keep(entry.result);
      else this.#dispatcher.recover(session, handle, entry);
    }
    for (const session of this.sessions.list()) this.#stopObserving(session, 'restarted');
  }

  /** Must be awaited before any answer or event leaves. See `Journal.secure`. */
  secure(what: 'acceptances' | 'results'): Promise<void> {
    return this.#journal.secure(what);
  }

  /** The person has paused, taken over, resumed or stopped a tab, or it was closed. */
  heed(tab: Tab): void {
    const state = tab.loss ?? tab.hold ?? 'resumed';
    for (const session of this.sessions.list()) {
      if (session.record.tabId === tab.id) {
        this.#emit(session, 'x.control', { tabId: tab.id, state }, true);
        if (tab.loss) this.#workplaces.leave(session, tab, tab.loss);
      }
      for (const action of session.unfinished.values()) if (action.tab === tab) interrupt(action.lifecycle, tab);
      if (session.observation?.tab === tab && (tab.loss || tab.hold === 'taken_over'))
        this.#stopObserving(session, state);
    }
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
        return ['session.resumed', resume(session, parse(resumePayload, payload, 'payload'))];
      case 'session.terminate':
        await this.sessions.end(session);
        return ['session.terminated', {}];
      case 'capabilities.get':
        return ['capabilities.list', await capabilities(this.ports.modes, this.#workplaces.nearest(session))];
      case 'web.state.get':
        return ['web.state.snapshot', { graph: await this.#snapshot(session, payload) }];
      case 'web.observe.start':
        return ['web.observe.started', { graph: await this.#observe(session, payload) }];
      case 'web.observe.stop':
        this.#stopObserving(session);
        return ['web.observe.stopped', {}];
      case 'action.request':
        return ['action.accepted', await this.#dispatcher.accept(session, message)];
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

  #emit(session: Session, type: string, payload: object, urgent: boolean): void {
    void this.ports.outlet.emit(this.#author.event(type, payload, session.id), urgent);
  }

  async #snapshot(session: Session, payload: unknown): Promise<PageGraph> {
    const request = parse(stateRequest, payload, 'payload');
    const tab = this.#workplaces.enter(session, 'look');
    return unlessTakenOver(tab, await snapshotOf(tab, request));
  }

  async #observe(session: Session, payload: unknown): Promise<PageGraph> {
    const { maxElements } = parse(stateRequest, payload, 'payload');
    const earlier = session.observation;
    const tab = this.#workplaces.enter(session, 'look');
    session.observation = new Observation(tab, (type, news) => this.#emit(session, type, news, false));
    earlier?.stop();
    this.sessions.update(session, { isObserving: true });
    return unlessTakenOver(tab, await session.observation.start({ maxElements }));
  }

  /** With a `reason`, the agent did not ask for it, and is told. */
  #stopObserving(session: Session, reason?: string): void {
    if (!session.record.isObserving) return;
    session.observation?.stop();
    session.observation = undefined;
    this.sessions.update(session, { isObserving: false });
    if (reason) this.#emit(session, 'web.observe.stopped', { reason }, true);
  }

  #confirm(session: Session, { actionHandle, confirmationId, reason }: ActionAnswer, agreed: boolean): object {
    if (agreed && !this.ports.controller.approves())
      fail('permission_denied', 'Only the person can approve, in the UIAP Bridge popup. Wait for the result.');
    const open = actionOf(session, actionHandle).confirmation?.confirmationId;
    if (
      !open ||
      (confirmationId ?? open) !== open ||
      !this.ports.person.prompts.answer(open, { agreed, reason, byController: true })
    ) {
      fail('bad_request', 'payload.actionHandle: the action is not waiting for this confirmation');
    }
    return { actionHandle, confirmationId: open };
  }
}

function fail(code: Fault['code'], message: string): never {
  throw new Fault(code, message);
}

/** The person may have stepped in while the page was being read. */
function unlessTakenOver({ hold }: Tab, graph: PageGraph): PageGraph {
  if (hold === 'taken_over') throw new Fault('runtime_unavailable', WHY[hold], { reason: hold });
  return graph;
}

function actionOf(session: Session, handle: string) {
  const why = session.results.has(handle) ? 'the action has ended already' : 'the session has no such action';
  return session.unfinished.get(handle)?.lifecycle ?? fail('bad_request', `payload.actionHandle: ${why}`);
}

function cancel(session: Session, { actionHandle, reason }: ActionAnswer): object {
  actionOf(session, actionHandle).cancel('The agent cancelled the action.', 'agent');
  return { actionHandle, status: 'cancelled', reason };
}

function resume({ record, unfinished, results }: Session, { resumeToken, actionHandles }: ResumePayload): object {
  if (resumeToken !== record.resumeToken)
    fail('permission_denied', "payload.resumeToken: this is not the session's token");
  const open = [...unfinished.values()].map(({ lifecycle: { handle, actionId, state, confirmation } }) => ({
    actionHandle: handle,
    actionId,
    state,
    confirmation,
  }));
  const ended = actionHandles?.flatMap((handle) => results.get(handle) ?? []) ?? [...results.values()];
  return { resumeToken, unfinished: open, results: ended, isObserving: record.isObserving };
}
