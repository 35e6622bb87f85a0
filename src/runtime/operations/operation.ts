import type { Intent, Preparation } from '../../messaging/frame';
import type { Changes, ExecutionMode } from '../../protocol/action';
import type { ActionId, ArgsOf } from '../../protocol/catalogue';
import type { ActionTarget } from '../../protocol/target';
import type { Frame } from '../tab/frame';
import type { Tab } from '../tab/tab';
import type { Verification } from '../verification/verification';

/** The tabs that a session can work in. */
export interface Workplace {
  tabs(): Tab[];
  select(tab: Tab): void;
}

/** One attempt to get an action ready. */
export interface Attempt<Id extends ActionId = ActionId> {
  tab: Tab;
  workplace: Workplace;
  actionId: Id;
  args: ArgsOf<Id>;
  target: ActionTarget | undefined;
  mode: ExecutionMode;
  /** Look harder than usual: an earlier attempt found nothing. */
  thorough: boolean;
  /** The step that follows in a batch, if the page can prepare that by itself. */
  next?: Intent | undefined;
  until: number;
  signal: AbortSignal;
}

/** An action that is ready, and has changed nothing yet. */
export interface Operation extends Preparation {
  /** The document that it is bound to. */
  frame?: Frame;
  /** The address that it would load. */
  url?: URL;
  mayRepost?: boolean;
  /** What the minimal check looks for, where that is not left to the page. */
  expects?: 'navigation' | 'tab' | 'nothing';
  closes?: Tab;
  /** The person is to do this, and say when they have. */
  handoff?: string;
  /** Throws a `Problem` only if certainly nothing has happened. No input may be given after `notAfter`. */
  dispatch(verification: Verification, notAfter: number): Promise<void>;
  /** Completes the value that the page returned, if any. */
  amend?(returnValue: Record<string, unknown>, changes: Changes): Promise<Record<string, unknown>>;
}

export type Preparer<Id extends ActionId> = (attempt: Attempt<Id>) => Promise<Operation>;

/** An operation that changes nothing, and at most answers a question. */
export function answering(amend?: Operation['amend']): Operation {
  return {
    effects: [],
    inert: true,
    expects: 'nothing',
    dispatch: (verification, notAfter) => verification.cause(notAfter, async () => {}),
    amend,
  };
}
