// What the background and the content script of one frame say to each other.
import type { Changes, ExecutionMode, NativeDialog, PresentationHints, RuntimeError } from '../protocol/action';
import type { ActionId, DialogAnswer } from '../protocol/catalogue';
import type { DeltaOp, GraphDocument, GraphElement, GraphScope, Route } from '../protocol/graph';
import type { Chord, Modifier } from '../protocol/keys';
import type { SuccessSignal, WebSignal } from '../protocol/signal';
import type { ActionTarget, ResolvedTarget } from '../protocol/target';
import type { Effect } from './effect';

/** A frame's port is named this, followed by its `documentId`. */
export const FRAME_PORT = 'frame:';

/** A port of this name is opened only to start a background that has ended, and to be entered again. */
export const ROUSING_PORT = 'rousing';

/** Sent in place of a call: the document is not, or no longer, shared. */
export const DISMISSAL = 'dismissed';
/** The part of the content script that plans and gives input. A document gets it before its first `prepare`. */
export const ACTIONS_SCRIPT = 'frame-actions.js';

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** A document's viewport, the boxes in it that a screenshot must hide, and its frames with their viewports. */
export interface Layout {
  width: number;
  height: number;
  hidden: Box[];
  frames: { documentId: string; box: Box; content: Box }[];
}

/** The state of a frame's document, sent with every message. */
export interface Header {
  /** Rises with each change to the frame's graph. */
  version: number;
  route: Route;
  origin: string;
  /** It is still being parsed. */
  loading: boolean;
  /** It is waiting for resources or replies, which may bring more content. */
  fetching: boolean;
  hasAppActions: boolean;
  httpStatus?: number;
  focus?: string;
  /** The names of secret fields, whose values the next document may find in its address. */
  secretParameters?: string[];
  /** Its visible frames, each with the `instanceId` of the element that holds it. */
  frames: (GraphDocument & { holder: string })[];
}

/** Part of a frame's graph. A string among the elements is the `documentId` of a frame that belongs there. */
export interface Excerpt {
  elements: (GraphElement | string)[];
  scopes: GraphScope[];
  /** How many more elements follow. */
  omitted: number;
  estimated?: boolean;
  /** The element that the excerpt was to start after is gone. */
  lost?: boolean;
  /** The scope that was asked for is not in this frame. */
  lacksScope?: boolean;
}

/** The best matches for a target in one frame. Scores compare across frames. */
export interface Findings {
  score: number;
  count: number;
  candidates: ResolvedTarget[];
}

export interface Selector {
  kind: 'css' | 'xpath';
  text: string;
  /** Where it stands in the request. */
  field: string;
}

export interface Intent {
  actionId: ActionId;
  target?: ActionTarget;
  args: object;
  mode: ExecutionMode;
}

/** `thorough` rereads the page before it reports a missing target. */
export type PrepareRequest = Intent & { ticketId: string; thorough: boolean };

/** An action that is resolved and checked, and has touched nothing yet. */
export interface Preparation {
  target?: ResolvedTarget;
  /** One for each control that would be set off. */
  effects: Effect[];
  /** It will change nothing: it only reads, or all is as wanted already. */
  inert?: boolean;
  /** The target holds a secret, so the `args` are one too. */
  secret?: boolean;
  fields?: { name: string; value?: string }[];
  /** The unparsed `data-uiap-success`. */
  success?: string;
  /** Only the person's own input will do. */
  needsPerson?: boolean;
  /** It leaves a page that guards unsaved work. */
  losesWork?: boolean;
  /** Where the pointer would land, in the frame's viewport. */
  point?: Point;
}

export interface WatchSpec {
  id: string;
  signals: SuccessSignal[];
  /** Given to a document that came after the dispatch: how many elements each signal had matched before it. */
  before?: number[];
  dialog?: DialogAnswer;
  /** Only addresses matter, so the document need not be read. */
  routeOnly?: boolean;
  /** The action gives no input. */
  isInert?: boolean;
  /** The person is acting, so native dialogs are theirs. */
  byPerson?: boolean;
  /** The person has approved the loss of unsaved work. */
  mayLeave?: boolean;
}

/** An action's own minimal check. */
export interface Verdict {
  passed: boolean;
  /** Why not. */
  error?: RuntimeError;
  /** The page certainly changed, though not as asked. */
  applied?: boolean;
}

/** What a frame has seen since a watch began. */
export interface Report {
  watchId: string;
  /** For each signal: whether it happened or holds, and how many elements it matched at the start. */
  met: boolean[];
  before: number[];
  /** The addresses that the document has moved to. */
  routes: string[];
  /** The action caused a change. */
  evidence: boolean;
  /** The graph has a new version. */
  advanced: boolean;
  /** Work that the action started ends soon, and may alter the outcome. */
  settling: boolean;
  /** Some work that the action started is pending, however long it may take. */
  working: boolean;
  /** That work waits on a clock that the browser slows in hidden tabs. */
  throttled?: boolean;
  /** A page load seems about to begin. */
  leaving: boolean;
  /** Whether the page has itself begun a navigation, where the browser lets that be known. */
  hasSetOut?: boolean;
  /** Input has reached the page. */
  touched: boolean;
  /** Not all of it has, in the last report of a document that went away. */
  isCutShort?: boolean;
  verdict?: Verdict;
  /** Fails the action whatever the signals say. */
  failure?: Verdict;
  /** The form fields that the browser's validation refused. */
  invalid?: { name: string; message: string }[];
  /** A `confirm` or `prompt` that had no answer. */
  dismissed?: NativeDialog;
  /** What the browser allows only on a person's input, and so denied. */
  refused?: string;
  /** Addresses that the background is to open in new tabs. */
  newTabs: string[];
  returnValue?: Record<string, unknown>;
  changes: Changes;
}

/** One piece of trusted input, with points in the frame's viewport. */
export type DriverInput =
  | ({ type: 'move'; isDragging?: boolean } & Point)
  | ({ type: 'down' | 'up'; button: 'left' | 'right'; count: number; modifiers?: Modifier[] } & Point)
  | { type: 'key'; chord: Chord }
  | { type: 'text'; text: string };

/** What a frame asks the background for. A hidden page's own timers are too slow to wait on. */
export type Favour = { type: 'pause'; ms: number } | { type: 'drive'; inputs: DriverInput[] };

export interface FrameMethods {
  excerpt(request: {
    after?: string;
    scope?: string;
    query?: string;
    emptyCells?: boolean;
    freshIds?: boolean;
    max: number;
  }): Excerpt;
  /** Starts or stops deltas. With `replay`, the whole graph comes first as one. Gives the ids that it has. */
  observe(request: { on: boolean; replay?: boolean }): { instanceIds: string[]; scopeIds: string[] };
  /** Those among them that the browser cannot parse. */
  malformed(selectors: Selector[]): Selector[];
  find(target: ActionTarget): Findings;
  prepare(request: PrepareRequest): Preparation;
  /**
   * Dispatches a preparation, unless another has followed it or the page has changed in a way that matters. No input
   * is sent after `notAfter`, in ms since the epoch. With `watch.byPerson`, the person's own click is awaited instead.
   * If the action is plainly over at once, `next` is prepared too, which spares a batch's next step one trip.
   */
  perform(request: { ticketId: string; watch: WatchSpec; notAfter: number; next?: PrepareRequest }): {
    report: Report;
    next?: Preparation;
  };
  /** The document's visible text. */
  text(_: null): string;
  /** The page's own declarations, unchecked. */
  appActions(_: null): unknown[];
  layout(_: null): Layout;
  guardsUnsavedWork(_: null): boolean;
  present(hints: PresentationHints): { durationMs: number };
  watch(spec: WatchSpec): Report;
  report(watchId: string): Report;
  /** Stops any input under way. */
  halt(_: null): null;
  /** Ends a favour. */
  resume(request: { favourId: number; error?: RuntimeError }): null;
  release(watchId: string): null;
  /** Passes on the `secretParameters` of earlier documents. */
  conceal(parameters: string[]): null;
  /** The agent is taking this document to an address, so what that holds is no secret from it. */
  expectAddress(url: string): null;
  /** Tells the parent document which of its frames this is. */
  announce(_: null): null;
  /** Brings a point of a child frame into view, checks that nothing covers it, and gives it in this frame's terms. */
  locate(request: { documentId: string; point: Point }): Point;
}
export type FrameMethod = keyof FrameMethods;
export type ParamsOf<Method extends FrameMethod> = Parameters<FrameMethods[Method]>[0];
export type ResultOf<Method extends FrameMethod> = ReturnType<FrameMethods[Method]>;

export type BackgroundToFrame = {
  [Method in FrameMethod]: { id: number; method: Method; params: ParamsOf<Method> };
}[FrameMethod];

export type Notice =
  | { type: 'report'; report: Report }
  | { type: 'delta'; ops: DeltaOp[]; signals: WebSignal[]; last?: string }
  /** Something changed, so a target that was missing may be there now. */
  | { type: 'stirred' }
  /** A very large document is still being read. */
  | { type: 'reading' }
  | { type: 'favour'; favourId: number; favour: Favour };

export type FrameToBackground = { header: Header } & (
  | { type: 'answer'; id: number; value: unknown }
  | { type: 'problem'; id: number; error: RuntimeError }
  | Notice
);
