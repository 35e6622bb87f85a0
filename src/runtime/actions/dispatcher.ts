import type { Selector } from '../../messaging/frame';
import { actionRequest, type ExecutionMode } from '../../protocol/action';
import type { ArgsOf } from '../../protocol/catalogue';
import type { Author, Envelope } from '../../protocol/envelope';
import { Fault, parse } from '../../protocol/fault';
import { limits } from '../../protocol/limits';
import { Problem } from '../../protocol/problem';
import type { Claim, IdempotencyKeys } from '../idempotency';
import { bareResult, type Journal, type JournalEntry } from '../journal';
import { appActionsOf, checkInput } from '../operations/app';
import type { Workplace } from '../operations/operation';
import type { Outlet, Sites } from '../ports';
import type { Prompts } from '../prompts';
import type { Session } from '../session';
import type { Tab } from '../tab/tab';
import { before, Deadline, LATE } from '../time';
import { Lifecycle, type Outcome } from './lifecycle';
import { expired, failure } from './outcome';
import { runAction } from './run';
import { admit, refuse, type Step } from './step';

export interface Services {
  author: Author;
  outlet: Outlet;
  journal: Journal;
  keys: IdempotencyKeys;
  prompts: Prompts;
  sites: Sites;
  modes: readonly ExecutionMode[];
  workplaceOf(session: Session): Workplace;
}

const SYNTAX_CHECK_MS = 1000;

export function accepted(actionHandle: string, actionId: string) {
  return { actionHandle, actionId, status: 'accepted' };
}

/** Accepts actions, gives each its turn on its tab, and sees that each ends in exactly one result. */
export class Dispatcher {
  #lastAdmitted: Promise<unknown> = Promise.resolve();

  constructor(private readonly services: Services) {}

  /** One request is admitted at a time, so that the queue keeps the order of arrival. */
  accept(session: Session, message: Envelope, tabOf: () => Tab): Promise<ReturnType<typeof accepted>> {
    const admitted = this.#lastAdmitted.then(() => this.#admit(session, message, tabOf));
    this.#lastAdmitted = admitted.catch(() => {});
    return admitted;
  }

  /** Ends an action that the journal shows open after the background has died. It is never run again. */
  recover(session: Session, handle: string, entry: JournalEntry): void {
    const outcome =
      entry.stage === 'dispatched'
        ? failure(
            new Problem(
              'internal_runtime_error',
              'The extension restarted while the action ran. It may have had its effect, so look before you repeat it.',
              { reason: 'restarted' },
            ),
            'unknown',
          )
        : failure(
            new Problem('cancelled', 'The extension restarted before the action ran. It is safe to send it again.', {
              reason: 'restarted',
            }),
            'none',
          );
    this.#finish(session, new Lifecycle(handle, entry.actionId, () => {}), entry, outcome);
  }

  async #admit(session: Session, message: Envelope, tabOf: () => Tab): Promise<ReturnType<typeof accepted>> {
    const { author, outlet, journal, keys } = this.services;
    const request = parse(actionRequest, message.payload, 'payload');
    const selectors: Selector[] = [];
    const step = admit(request, selectors);
    const tab = tabOf();
    if (session.unfinished.size >= limits.queuedActions)
      throw new Fault('rate_limited', `At most ${limits.queuedActions} actions can be unfinished. Wait for results.`);
    if (selectors.length > 0) await checkSyntax(tab, selectors);
    if (step.actionId === 'app.invoke') await checkAppInput(tab, step);
    const claim = request.idempotencyKey ? await keys.claim(request.idempotencyKey, request) : undefined;

    const handle = `act_${crypto.randomUUID().slice(-12)}`;
    const entry: JournalEntry = {
      sessionId: session.id,
      requestId: message.id,
      actionId: request.actionId,
      stage: 'accepted',
    };
    const lifecycle = new Lifecycle(handle, request.actionId, (type, payload) => {
      const isUrgent = lifecycle.state === 'waiting_for_user' || type === 'action.confirmation.request';
      void outlet.emit(author.event(type, payload, session.id), isUrgent);
    });
    if (session.isEnding) lifecycle.cancel('The session ended.', 'session_ended');
    journal.note(handle, entry);
    const ended = this.#run(session, tab, lifecycle, step, entry, claim).then((outcome) => {
      claim?.release(outcome);
      this.#finish(session, lifecycle, entry, outcome);
    });
    session.unfinished.set(handle, { lifecycle, ended });
    return accepted(handle, request.actionId);
  }

  async #run(
    session: Session,
    tab: Tab,
    lifecycle: Lifecycle,
    step: Step,
    entry: JournalEntry,
    claim: Claim | undefined,
  ): Promise<Outcome> {
    const { journal, prompts, sites, modes } = this.services;
    const deadline = new Deadline().within(step.request.timeoutMs);
    const { turn, done } = tab.enqueue();
    const stop = () => lifecycle.cancel('The tab was closed, or the person stopped sharing it.', 'stopped');
    tab.signal.addEventListener('abort', stop);
    let recorded: Promise<unknown> | undefined;
    async function record(): Promise<void> {
      recorded ??= Promise.all([journal.write(lifecycle.handle, { ...entry, stage: 'dispatched' }), claim?.journal()]);
      await recorded.catch((error) => {
        throw new Problem(
          'internal_runtime_error',
          `The action was not run, because it could not be written to the journal: ${Problem.from(error).message}`,
        );
      });
    }
    try {
      if ((await before(deadline.at, Promise.all([turn, claim?.turn]), lifecycle.signal)) === LATE)
        throw expired('its turn');
      return (
        claim?.replay() ??
        (await runAction(
          {
            lifecycle,
            tab,
            workplace: this.services.workplaceOf(session),
            agent: session.record.agent,
            modes,
            sites,
            prompts,
            journal: record,
          },
          step,
          deadline,
        ))
      );
    } catch (error) {
      return failure(error, recorded ? 'unknown' : 'none', step.request);
    } finally {
      tab.signal.removeEventListener('abort', stop);
      done();
    }
  }

  #finish(session: Session, lifecycle: Lifecycle, entry: JournalEntry, outcome: Outcome): void {
    const { author, outlet, journal } = this.services;
    const result = lifecycle.finish(outcome);
    session.unfinished.delete(lifecycle.handle);
    session.keep(result);
    journal.dropNote(lifecycle.handle);
    // The id is the same after a restart, so the controller can tell a second result from a first.
    const event = { ...author.event('action.result', result, session.id), id: `${lifecycle.handle}.result` };
    void outlet
      .emit(event, true)
      .then(() => journal.note(lifecycle.handle, { ...entry, stage: 'told', result: bareResult(result) }));
  }
}

async function checkSyntax(tab: Tab, selectors: Selector[]): Promise<void> {
  const until = Date.now() + SYNTAX_CHECK_MS;
  // With no page to ask, the action itself will fail on it.
  const malformed = await before(
    until,
    tab.entered(until).then((top) => top.call('malformed', selectors)),
  ).catch(() => LATE);
  const [first] = typeof malformed === 'symbol' ? [] : malformed;
  if (first)
    refuse(first.field, first.kind === 'css' ? 'expected a CSS selector' : 'expected an XPath that selects elements');
}

/** The page may declare other actions by the time that this one has its turn, and is then asked again. */
async function checkAppInput(tab: Tab, { request, args }: Step): Promise<void> {
  const { action: id, input } = args as ArgsOf<'app.invoke'>;
  const declared = await before(Date.now() + SYNTAX_CHECK_MS, appActionsOf(tab));
  const found = declared === LATE ? undefined : declared.find(({ action }) => action.id === id);
  if (found) checkInput(found.action, input, request.actionId === id ? 'payload.args' : 'payload.args.input');
}
