// What a content script and our hooks in the page's own world say to each other, as JSON in DOM events.
// The page can read and forge all of it, so it informs verification and never policy.
import type { NativeDialog } from '../protocol/action';
import type { ArgsOf, DialogAnswer } from '../protocol/catalogue';

export const TO_WORLD = 'uiap-bridge:command';
export const FROM_WORLD = 'uiap-bridge:notice';
/** Fired at a node that changed without a mutation: a new value, a new shadow root. */
export const TOUCHED = 'uiap-bridge:touched';

/** Fired at the element that captures our pointer, and at the window when it lets go. */
export const CAPTURED = 'uiap-bridge:captured';
/** Fired at an element that is to get a drag, copy or paste event, with a `Transfer` as its detail. */
export const TRANSFER = 'uiap-bridge:transfer';

/** Fired at a custom element, to ask for the role and state in its internals. */
export const INTERNALS = 'uiap-bridge:internals';

export interface Transfer {
  type: string;
  init: Record<string, number | boolean | undefined>;
  text?: string;
  /** They start a drag from outside the page. */
  files?: FilePayload[];
}

/** Marks a document as loaded by an action: as a key of `sessionStorage`, or as a symbol on the window. */
export const ARRIVAL_MARK = 'uiap-bridge:arrival';

export type FilePayload = ArgsOf<'x.upload'>['files'][number];

/** Why the code that now runs is running: for the action, regardless of it, or for a reason that we cannot trace. */
export type Cause = 'action' | 'ambient' | 'untraced';

/** `answer` is a reply awaited from a socket or worker; `beacon` a request whose reply is not meant to matter. */
export type WorkKind = 'timer' | 'frame' | 'task' | 'request' | 'beacon' | 'answer';

export type ContentToWorld =
  | { type: 'shared'; on: boolean }
  | { type: 'trace'; on: boolean; dialog?: DialogAnswer; byPerson?: boolean; mayLeave?: boolean }
  /** For the next file picker. */
  | { type: 'files'; files: FilePayload[] }
  /** Asks for `loading`. */
  | { type: 'count' }
  | { type: 'cause'; cause: Cause };

export type WorldToContent =
  | { type: 'ready' }
  | { type: 'cause'; cause: Cause }
  | { type: 'started'; id: number; kind: WorkKind; delayMs: number }
  | { type: 'ended'; id: number }
  | { type: 'dialog'; dialog: NativeDialog; answered: boolean }
  /** The action made the page do something that leaves no mark in the DOM. */
  | { type: 'effect'; what: string }
  | { type: 'transferred'; isTaken: boolean; text?: string }
  /** The browser denied the action's script something that takes a person's input. */
  | { type: 'refused'; what: string }
  | { type: 'opening' }
  /** A script has asked for a step through history. */
  | { type: 'traversing' }
  | { type: 'picker'; answered: boolean }
  | { type: 'loading'; requests: number }
  | { type: 'internals'; aria: Record<string, string | null> }
  | { type: 'routed' }
  /** `addedRule` is given where one more rule in a sheet of the document is all that changed. */
  | { type: 'restyled'; addedRule?: string };
