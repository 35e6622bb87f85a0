// What the things that were seen say of an action (AR §12).
import type { Verdict } from '../../messaging/frame';
import type { SuccessSignal } from '../../protocol/signal';
import type { Operation } from '../operations/operation';
import { closedTo, type Tab } from '../tab/tab';
import { mustHold, type Witnesses } from './witnesses';

export const PASSED: Verdict = { passed: true };

export function unverified(message: string, detail?: Record<string, unknown>): Verdict {
  return { passed: false, error: { code: 'verification_failed', message, detail } };
}

/** What fails the action whatever was asked for. */
export function faultIn(
  { own, all, hasArrived }: Witnesses,
  { place }: Tab,
  operation: Operation,
): Verdict | undefined {
  const dialog = all.find(({ dismissed }) => dismissed)?.dismissed;
  if (dialog)
    return unverified(
      `The page asked ${JSON.stringify(dialog.message)}, and that was dismissed. To answer it, act again with args.dialog.`,
      { dialog },
    );
  // Firefox shows some of its refusals to load as pages of its own.
  const isRefused = place.access === 'restricted' && operation.url !== undefined;
  const isLost = hasArrived && (place.access === 'failed' || place.access === 'gone' || isRefused);
  if (isLost && !operation.handoff && !operation.closes)
    return unverified(closedTo(place).message, { reason: place.access });
  if (own?.refused && !own.settling) {
    return {
      passed: false,
      error: {
        code: 'user_activation_required',
        message: `The browser allows ${own.refused} only on the person's own input.`,
      },
    };
  }
  return own?.failure;
}

export function signalVerdict(
  witnesses: Witnesses,
  signals: SuccessSignal[],
  observed: SuccessSignal[],
  needsAll: boolean,
): Verdict {
  if (needsAll ? observed.length === signals.length : observed.length > 0) return PASSED;
  const missing = signals.filter((signal) => !observed.includes(signal)).map(({ kind }) => kind);
  return {
    ...unverified(`These signals stayed away: ${missing.join(', ')}.`),
    applied: observed.some((signal) => !mustHold(signal)) && witnesses.hasEvidence,
  };
}

export function minimalVerdict(witnesses: Witnesses, tab: Tab, { expects, effects, closes }: Operation): Verdict {
  const { own, hasArrived, hasLeft, routes, live, opened, downloads } = witnesses;
  if (closes) return closes.signal.aborted ? PASSED : unverified('The tab is still open.');
  if (expects === 'nothing') return PASSED;
  if (expects === 'tab') {
    const place = opened[0]?.place;
    return place && place.access !== 'failed' ? PASSED : unverified(place ? closedTo(place).message : 'No tab opened.');
  }
  if (expects === 'navigation') {
    const hasMoved = hasLeft || routes.length + opened.length + downloads.size > 0;
    return hasMoved
      ? PASSED
      : unverified(tab.isLeaving ? 'The page is still loading.' : 'The tab did not go anywhere.');
  }
  if (own?.invalid && !hasArrived && effects.some(({ form }) => form?.submits)) {
    return unverified(
      `The form was not sent. ${own.invalid.map(({ name, message }) => JSON.stringify(`${name}: ${message}`)).join(' ')}`,
      { invalid: own.invalid },
    );
  }
  if (own?.verdict) return own.verdict;
  if (witnesses.hasEvidence) return PASSED;

  const isThrottled = live.some(({ throttled }) => throttled);
  const pending = tab.isLeaving || live.some(({ working }) => working);
  const yet = isThrottled
    ? ' yet: the page waits on a clock that the browser slows or stops in a hidden tab'
    : pending
      ? ' yet: work that it started is still pending'
      : '';
  return unverified(
    `The page took the input, but nothing changed because of it${yet}. It may still have had an effect, so look before you repeat it.`,
    { pending },
  );
}
