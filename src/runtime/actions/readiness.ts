// Getting a step ready: its mode, its target, and the wait for that to be usable (AR §7 to §9, §13.1).
import type { Intent } from '../../messaging/frame';
import type { ExecutionMode } from '../../protocol/action';
import { type ActionId, type ArgsOf, catalogue, type Descriptor } from '../../protocol/catalogue';
import { Problem } from '../../protocol/problem';
import { prepare } from '../operations';
import type { Attempt, Operation } from '../operations/operation';
import { unresponsive } from '../tab/tab';
import { before, type Deadline, LATE, pause } from '../time';
import type { Run } from './run';
import type { Step } from './step';

const RETRY_MS = 50;
/** A busy page must not keep us looking without a break. */
const LEAST_GAP_MS = 8;
const LONGEST_GAP_MS = 500;
/** An attempt that starts in time gets this long to answer. */
const GRACE_MS = 250;
const READING_GAP_MS = 5000;
const WORTH_WAITING = /^(?:target_not_found|target_not_interactable|stale_target)$/;
const FOR_GOOD = /^(?:wrong_kind|malformed|document_gone|moved_on)$/;

const UNASKED_MODES: ExecutionMode[] = ['appAction', 'semanticUi', 'visionAssist'];

export type Ready = Operation & { mode: ExecutionMode };

export function mayPass(error: unknown): boolean {
  return (
    error instanceof Problem &&
    WORTH_WAITING.test(error.error.code) &&
    !FOR_GOOD.test(String(error.error.detail?.reason))
  );
}

/** The modes to try, in order. Unasked, they are the app's own action and then `semanticUi`. */
function modesFor({ actionId, request }: Step, available: readonly ExecutionMode[]): ExecutionMode[] {
  const { modes }: Descriptor = catalogue[actionId];
  const isAimed = request.target?.ref?.by === 'point';
  const usable = modes.filter((mode) => available.includes(mode) && (mode === 'visionAssist') === isAimed);
  const preferred = request.preferredExecutionModes?.length ? request.preferredExecutionModes : UNASKED_MODES;
  const chosen = preferred.filter((mode) => usable.includes(mode));
  if (chosen.length > 0) return chosen;
  const others = usable.length > 0 ? `It can in ${usable.join(' or ')}.` : 'It takes no point as its target.';
  throw new Problem(
    'execution_mode_unavailable',
    `${actionId} cannot run in ${preferred.join(' or ')} here. ${others}`,
    { available: usable },
  );
}

/** Nothing has been dispatched yet, so falling back is safe. */
async function inFirstMode([mode, ...others]: ExecutionMode[], attempt: Omit<Attempt, 'mode'>): Promise<Ready> {
  try {
    return { ...(await prepare({ ...attempt, mode: mode as ExecutionMode })), mode: mode as ExecutionMode };
  } catch (error) {
    if (others.length === 0 || Problem.from(error).error.code !== 'execution_mode_unavailable') throw error;
    return inFirstMode(others, attempt);
  }
}

function nextIntentOf({ next }: Step): Intent | undefined {
  const { target, preferredExecutionModes } = next?.request ?? {};
  if (!next?.actionId.startsWith('ui.') || !target?.ref || target.ref.by === 'point' || preferredExecutionModes)
    return undefined;
  return { actionId: next.actionId, args: next.args, target, mode: 'semanticUi' };
}

export async function getReady(run: Run, step: Step, until: number, deadline: Deadline): Promise<Ready> {
  const { actionId, request } = step;
  const { lifecycle, tab } = run;
  const { signal } = lifecycle;
  lifecycle.enter('resolving_target');
  const { ref, expectedRole, expectedName } = request.target ?? {};
  const target = ref || (expectedRole && expectedName !== undefined) ? request.target : undefined;
  if (!target && catalogue[actionId].target === 'required')
    throw new Problem('target_required', `${actionId} needs a target with a ref.`);
  const modes = modesFor(step, run.modes);

  let misses = 0;
  let last: unknown;
  for (;;) {
    const began = Date.now();
    try {
      const attempt = inFirstMode(modes, {
        tab,
        workplace: run.workplace,
        actionId,
        args: step.args as ArgsOf<ActionId>,
        target,
        thorough: misses === 2,
        next: nextIntentOf(step),
        until,
        signal,
      });
      let operation = await before(until + (last ? 0 : GRACE_MS), attempt, signal);
      // Our own first reading of a huge page is no reason to give up, unless the agent has set a deadline.
      while (operation === LATE && Date.now() < Math.min(deadline.at, tab.readingAt + READING_GAP_MS)) {
        operation = await before(Math.min(deadline.at, tab.readingAt + READING_GAP_MS), attempt, signal);
      }
      if (operation === LATE) throw last ?? unresponsive();
      lifecycle.enter('checking_preconditions', { resolvedTarget: operation.target });
      return operation;
    } catch (error) {
      if (!mayPass(error) || Date.now() >= until) throw error;
      last = error;
      misses++;
    }
    // On a huge page, looking takes its share of the thread and no more.
    const gapMs = Math.max(LEAST_GAP_MS, 2 * (Date.now() - began));
    const stirred = tab.stirring(Math.min(until, Date.now() + RETRY_MS), signal);
    await Promise.all([stirred, pause(Math.min(gapMs, LONGEST_GAP_MS, until - Date.now()), signal)]);
  }
}
