// Takes an accepted action through its lifecycle.
import type { ExecutionMode, SideEffectState } from '../../protocol/action';
import type { DialogAnswer } from '../../protocol/catalogue';
import { defaults } from '../../protocol/limits';
import type { Operation, Workplace } from '../operations/operation';
import type { Controller, Person } from '../ports';
import type { Tab } from '../tab/tab';
import { before, type Deadline, pause } from '../time';
import { Verification } from '../verification/verification';
import { type Account, briefly, openAccount } from './account';
import { awaitPerson, clear, noteForPerson } from './clearance';
import { awaitResumption, interrupt } from './holding';
import type { Lifecycle } from './lifecycle';
import { failure, type Outcome } from './outcome';
import { getReady, mayPass, type Ready } from './readiness';
import type { Step } from './step';

/** One accepted action, and what it has to work with. */
export interface Run {
  lifecycle: Lifecycle;
  tab: Tab;
  workplace: Workplace;
  agent: string;
  modes: readonly ExecutionMode[];
  person: Person;
  controller: Controller;
  /** Records that a side effect is about to begin. Nothing is dispatched unless it resolves. */
  journal(account: Account): Promise<void>;
  audit(account: Account, outcome: Outcome): void;
}

/** Without a deadline, the input of one action may take this long. */
const INPUT_MS = 15_000;
const PRESENTING_MS = 1000;

async function present({ lifecycle }: Run, { request }: Step, { frame }: Operation, deadline: Deadline): Promise<void> {
  if (!request.presentation || !frame) return;
  // A presentation never changes a result, so it neither fails the action nor uses up its time.
  const shown = await before(
    Date.now() + PRESENTING_MS,
    frame.call('present', request.presentation).catch(() => undefined),
    lifecycle.signal,
  );
  if (typeof shown === 'object' && shown.durationMs > 0)
    await pause(Math.min(shown.durationMs, (deadline.at - Date.now()) / 10), lifecycle.signal);
}

/** Throws only while certainly nothing has happened. */
async function execute(run: Run, step: Step, operation: Ready, account: Account, deadline: Deadline): Promise<Outcome> {
  const { lifecycle, tab } = run;
  const note = noteForPerson(operation);
  lifecycle.enter(note ? 'waiting_for_user' : 'executing', { chosenExecutionMode: operation.mode, note });
  // A pause may have come since the last look.
  interrupt(lifecycle, tab);
  if (!operation.inert) await run.journal(account);
  lifecycle.signal.throwIfAborted();

  const { dialog } = step.args as { dialog?: DialogAnswer };
  const verification = new Verification(tab, operation, step.request.verification ?? {}, dialog, lifecycle.signal);
  try {
    await operation.dispatch(verification, deadline.orIn(INPUT_MS));
    try {
      if (note) await awaitPerson(run, note, operation, verification, deadline);
      lifecycle.enter('verifying');
      const outcome = await verification.conclude(deadline);
      if (outcome.status !== 'succeeded' || !operation.amend) return outcome;
      return {
        ...outcome,
        returnValue: await operation.amend(outcome.returnValue ?? {}, outcome.metadata?.changes ?? {}),
      };
    } catch (error) {
      return failure(error, verification.hasTouched ? 'unknown' : 'none', step.request);
    }
  } finally {
    verification.end();
  }
}

/** The page's handler has run and the browser denied it something. We never press again, but the person may (AR §14). */
async function leaveToPerson(
  run: Run,
  step: Step,
  refusal: Outcome,
  account: Account,
  deadline: Deadline,
): Promise<Outcome> {
  try {
    const operation = await getReady(run, step, deadline.orIn(defaults.targetWaitMs), deadline);
    const outcome = await execute(run, step, { ...operation, needsPerson: true }, account, deadline);
    return outcome.sideEffectState === 'none'
      ? { ...refusal, ...(outcome.status === 'cancelled' && { status: 'cancelled' }) }
      : outcome;
  } catch {
    return refusal;
  }
}

async function attemptStep(run: Run, step: Step, account: Account, deadline: Deadline): Promise<Outcome> {
  let until = deadline.orIn(defaults.targetWaitMs);
  let known: Partial<Outcome> = {};
  try {
    for (;;) {
      if (await awaitResumption(run, deadline)) until = deadline.orIn(defaults.targetWaitMs);
      const operation = await getReady(run, step, until, deadline);
      Object.assign(account, openAccount(step.request.actionId, operation.closes ?? run.tab), {
        target: briefly(operation.target),
      });
      known = { chosenExecutionMode: operation.mode, resolvedTarget: operation.target };
      await present(run, step, operation, deadline);
      if (run.tab.hold === 'paused') continue;
      await clear(run, step, operation, account, deadline);
      const wasAsked = account.decision !== 'not_needed';
      try {
        const outcome = await execute(run, step, operation, account, deadline);
        const wasRefused = outcome.error?.code === 'user_activation_required' && !operation.needsPerson;
        const { metadata, ...rest } = wasRefused ? await leaveToPerson(run, step, outcome, account, deadline) : outcome;
        const point = step.request.target?.ref?.by === 'point' ? step.request.target.ref : undefined;
        return { ...known, ...rest, metadata: metadata && { ...metadata, point } };
      } catch (error) {
        // A grant is for one try. Anything else may be resolved anew, since nothing has happened (AR §8.3).
        if (wasAsked || run.lifecycle.state !== 'executing' || !mayPass(error) || Date.now() >= until) throw error;
        run.lifecycle.enter('recovering', { note: 'The page changed before the input was given.' });
      }
    }
  } catch (error) {
    return { ...known, ...failure(error, 'none', step.request) };
  }
}

async function runStep(run: Run, step: Step, deadline: Deadline): Promise<Outcome> {
  const account = openAccount(step.request.actionId, run.tab);
  const outcome = await attemptStep(run, step, account, deadline);
  run.audit(account, outcome);
  return outcome;
}

function overall(states: SideEffectState[]): SideEffectState {
  return states.includes('unknown') ? 'unknown' : states.includes('applied') ? 'applied' : 'none';
}

async function runBatch(run: Run, steps: Step[], deadline: Deadline): Promise<Outcome> {
  const results: (Outcome & { actionId: string })[] = [];
  for (const step of steps) {
    const outcome = await runStep(run, step, deadline.within(step.request.timeoutMs));
    results.push({ actionId: step.request.actionId, ...outcome });
    if (outcome.status !== 'succeeded') break;
  }
  const { status = 'succeeded', error } = results.at(-1) ?? {};
  const sideEffectState = overall(results.map((result) => result.sideEffectState));
  const step = results.length - 1;
  return {
    status,
    verification: {
      passed: status === 'succeeded',
      policy: 'capability-default',
      observed: results.flatMap(({ verification }) => verification.observed),
    },
    sideEffectState,
    returnValue: { results },
    error: error && {
      ...error,
      message: `Step ${step + 1}: ${error.message}`,
      retryable: error.retryable && sideEffectState === 'none',
      detail: { ...error.detail, step },
    },
  };
}

export async function runAction(run: Run, step: Step, deadline: Deadline): Promise<Outcome> {
  const outcome = await (step.steps ? runBatch(run, step.steps, deadline) : runStep(run, step, deadline));
  return { ...outcome, stateRevision: run.tab.revision };
}
