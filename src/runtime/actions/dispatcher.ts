import type { Selector } from '../../messaging/frame';
import { actionRequest } from '../../protocol/action';
import type { Author, Envelope } from '../../protocol/envelope';
import { Fault, parse } from '../../protocol/fault';
import { limits } from '../../protocol/limits';
import { messageOf, Problem } from '../../protocol/problem';
import type { Claim, IdempotencyKeys } from '../idempotency';
import type { Journal, JournalEntry } from '../journal';
import type { RuntimePorts } from '../ports';
import type { Session } from '../session';
import type { Tab } from '../tab/tab';
import { before, Deadline, LATE } from '../time';
import type { Workplaces } from '../workplaces';
import { type Account, openAccount, settle } from './account';
import { checkAppInput, checkSyntax } from './admission';
import { interrupt } from './holding';
import { Lifecycle } from './lifecycle';
import { bareResult, expired, failure, type Outcome, restarted, withinLimit } from './outcome';
import { runAction } from './run';
import { admit, type Step } from './step';

interface Services extends RuntimePorts {
  author: Author;
  journal: Journal;
  keys: IdempotencyKeys;
  workplaces: Workplaces;
}

interface Admitted {
  session: Session;
  tab: Tab;
  lifecycle: Lifecycle;
  step: Step;
  entry: JournalEntry;
  claim: Claim | undefined;
}

export function accepted(actionHandle: string, actionId: string) {
  return { actionHandle, actionId, status: 'accepted' };
}

/** Accepts actions, gives each its turn on its tab, and sees that each ends in exactly one result. */
export class Dispatcher {
  readonly #lastAdmitted = new WeakMap<Tab, Promise<unknown>>();
  /** Of the requests of all unfinished actions. */
  #queuedLength = 0;

  constructor(private readonly services: Services) {}

  /** A tab admits one request at a time, so that its queue keeps the order of arrival. */
  accept(session: Session, message: Envelope): Promise<ReturnType<typeof accepted>> {
    const selectors: Selector[] = [];
    const step = admit(parse(actionRequest, message.payload, 'payload'), selectors);
    const isChoosing = step.actionId === 'x.tabs.list' || step.actionId === 'x.tabs.select';
    const tab = this.services.workplaces.enter(session, isChoosing ? 'choose' : 'act');
    const admitted = Promise.resolve(this.#lastAdmitted.get(tab)).then(async () => {
      if (selectors.length > 0) await checkSyntax(tab, selectors);
      if (step.actionId === 'app.invoke') await checkAppInput(tab, step);
      return this.#admit(session, tab, message, step);
    });
    this.#lastAdmitted.set(
      tab,
      admitted.catch(() => {}),
    );
    return admitted;
  }

  /** Tells the result of an action that an earlier background may not have told. It is never run again. */
  recover(session: Session, handle: string, entry: JournalEntry): void {
    const outcome = entry.result ?? restarted(entry.stage === 'dispatched');
    if (entry.account) this.#audit(session, entry.account, outcome);
    this.#finish(session, new Lifecycle(handle, entry.actionId, () => {}), entry, outcome);
  }

  async #admit(session: Session, tab: Tab, message: Envelope, step: Step): Promise<ReturnType<typeof accepted>> {
    const { author, outlet, journal, keys, onChange } = this.services;
    const { request } = step;
    const length = JSON.stringify(message.payload).length;
    if (session.unfinished.size >= limits.queuedActions)
      throw new Fault('rate_limited', `At most ${limits.queuedActions} actions can be unfinished. Wait for results.`);
    if (this.#queuedLength + length > limits.queuedBytes)
      throw new Fault('rate_limited', `Unfinished actions may hold ${limits.queuedBytes} bytes. Wait for results.`);
    const claim = request.idempotencyKey ? await keys.claim(request.idempotencyKey, request) : undefined;

    const handle = `act_${crypto.randomUUID().slice(-12)}`;
    const entry: JournalEntry = {
      sessionId: session.id,
      requestId: message.id,
      actionId: request.actionId,
      at: Date.now(),
      stage: 'accepted',
    };
    const lifecycle = new Lifecycle(handle, request.actionId, (type, payload) => {
      const isUrgent = lifecycle.state === 'waiting_for_user' || type === 'action.confirmation.request';
      if (isUrgent || !request.quiet) void outlet.emit(author.event(type, payload, session.id), isUrgent);
      onChange();
    });
    if (session.isEnding) lifecycle.cancel('The session ended.', 'session_ended');
    journal.note(handle, entry);
    this.#queuedLength += length;
    const ended = this.#run({ session, tab, lifecycle, step, entry, claim }).then((outcome) => {
      this.#queuedLength -= length;
      claim?.release(outcome);
      // Another agent may take whatever names its request for the answer to it.
      this.#finish(session, lifecycle, entry, outcome, request.quiet ? message.id : undefined);
    });
    session.unfinished.set(handle, { lifecycle, tab, ended });
    interrupt(lifecycle, tab);
    return accepted(handle, request.actionId);
  }

  async #run({ session, tab, lifecycle, step, entry, claim }: Admitted): Promise<Outcome> {
    const { journal, workplaces } = this.services;
    const deadline = new Deadline().within(step.request.timeoutMs);
    const { turn, done } = tab.enqueue();
    let recorded: Promise<unknown> | undefined;
    async function record(account: Account): Promise<void> {
      // Each approved step of a batch is written too, so that the audit log can tell of it after a crash.
      if (!recorded || account.decision !== 'not_needed') {
        const written = journal.write(lifecycle.handle, { ...entry, stage: 'dispatched', account });
        // The key comes second, or a crash between the two would spend it on an action that ends as `none`.
        const earlier = recorded;
        recorded = written.then(() => earlier ?? claim?.journal());
      }
      await recorded.catch((error) => {
        const message = `The action was not run, because the extension's storage did not take its journal: ${messageOf(error)}`;
        throw new Problem('internal_runtime_error', message, { reason: 'storage_full' });
      });
    }
    const audit = (account: Account, outcome: Outcome) => this.#audit(session, account, outcome);
    const unrun = (outcome: Outcome) => {
      if (!outcome.metadata?.replayed) audit(openAccount(step.request.actionId, tab), outcome);
      return outcome;
    };
    try {
      if ((await before(deadline.at, Promise.all([turn, claim?.turn]), lifecycle.signal)) === LATE)
        throw expired('its turn');
      const replayed = claim?.replay();
      if (replayed) return unrun(replayed);
      const { person, controller, modes } = this.services;
      const workplace = workplaces.of(session);
      const { agent } = session.record;
      const run = { lifecycle, tab, workplace, agent, person, controller, modes, journal: record, audit };
      return await runAction(run, step, deadline);
    } catch (error) {
      return unrun(failure(error, recorded ? 'unknown' : 'none', step.request));
    } finally {
      done();
    }
  }

  #audit({ record: { agent } }: Session, account: Account, outcome: Outcome): void {
    const { person, controller } = this.services;
    person.audit({ time: new Date().toISOString(), controller: controller.name, agent, ...settle(account, outcome) });
  }

  #finish(
    session: Session,
    lifecycle: Lifecycle,
    { account: _, ...entry }: JournalEntry,
    outcome: Outcome,
    correlationId?: string,
  ): void {
    const { author, outlet, journal, onChange } = this.services;
    const { handle } = lifecycle;
    const result = lifecycle.finish(withinLimit(outcome));
    const ended = { ...entry, result: bareResult(result) };
    session.unfinished.delete(handle);
    session.keep(result);
    journal.note(handle, { ...ended, stage: 'ended' });
    // The id is the same after a restart, so the controller can tell a second result from a first.
    const event = {
      ...author.event('action.result', result, session.id),
      id: `${handle}.result`,
      correlationId,
    };
    void outlet.emit(event, true).then(() => journal.note(handle, { ...ended, stage: 'told' }));
    onChange();
  }
}
