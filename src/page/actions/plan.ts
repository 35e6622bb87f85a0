import type { AppActionDeclaration } from '../../messaging/app';
import type { Effect } from '../../messaging/effect';
import type { Verdict } from '../../messaging/frame';
import type { ActionId, ArgsOf, catalogue } from '../../protocol/catalogue';
import type { Aim } from '../actionability/reach';
import type { Hand } from '../input/hand';
import type { Page } from '../page';

/** A control that an action would set off, and how. */
export interface Trigger extends Pick<Effect, 'gesture' | 'option' | 'enter'> {
  control: Element;
}

/** How one action would be done. Making a plan gives the page no input. */
export interface Plan {
  triggers?: Trigger[];
  aim?: Aim;
  /** The app's action that it would run. */
  appAction?: AppActionDeclaration;
  /** Absent where there is nothing to do. */
  run?(hand: Hand): Promise<void>;
  /** The minimal verification. Without it, a change that the action caused will do. */
  check?(): Verdict;
  /** Such a change will also do where the check fails. */
  orEvidence?: boolean;
  returnValue?(): Record<string, unknown>;
  /** What hover and focus bring is the point of this action. */
  countsIncidentals?: boolean;
}

type TargetOf<Id extends ActionId> = (typeof catalogue)[Id]['target'] extends 'required'
  ? Element
  : Element | undefined;

/** Throws a `Problem` if the target is unfit or not ready. */
export type PageAction<Id extends ActionId> = (page: Page, target: TargetOf<Id>, args: ArgsOf<Id>) => Plan;

export const PASSED: Verdict = { passed: true };
export const NOTHING_TO_DO: Plan = { check: () => PASSED };

export function verdict(
  passed: boolean,
  why: string,
  more: { detail?: Record<string, unknown>; applied?: boolean } = {},
): Verdict {
  return passed
    ? PASSED
    : { passed, error: { code: 'verification_failed', message: why, detail: more.detail }, applied: more.applied };
}
