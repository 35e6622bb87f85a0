// What becomes of an action when the person pauses, takes over or stops its tab.
import type { Hold } from '../../messaging/popup';
import { defaults } from '../../protocol/limits';
import { Problem } from '../../protocol/problem';
import type { Loss, Tab } from '../tab/tab';
import type { Deadline } from '../time';
import type { Lifecycle } from './lifecycle';
import type { Run } from './run';

export const WHY: Record<Loss | Hold, string> = {
  stopped: 'The person stopped sharing the tab.',
  closed: 'The tab was closed.',
  paused: 'The person paused the tab.',
  taken_over: 'The person has taken over the tab.',
};

/** Ends an action whose tab is lost or taken over. A pause ends only input that is under way. */
export function interrupt(lifecycle: Lifecycle, { loss, hold }: Tab): void {
  const reason = loss ?? hold;
  if (reason && (reason !== 'paused' || lifecycle.state === 'executing')) lifecycle.cancel(WHY[reason], reason);
}

/** Returns whether it had to wait, and so whether the page may have changed. */
export async function awaitResumption({ tab, lifecycle }: Run, deadline: Deadline): Promise<boolean> {
  if (tab.hold !== 'paused') return false;
  const note = 'The person has paused the tab. The action runs when they resume.';
  lifecycle.enter('waiting_for_user', { note, detail: { reason: 'paused' } });
  const until = deadline.orIn(defaults.personMs);
  while (tab.hold === 'paused') {
    if (Date.now() >= until)
      throw new Problem('cancelled', 'The person has paused the tab, and did not resume in time.', {
        reason: 'paused',
      });
    await tab.stirring(until, lifecycle.signal);
  }
  return true;
}
