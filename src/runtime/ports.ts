// All that the runtime needs from the world around it.
import type { BackgroundToFrame, Box, DriverInput } from '../messaging/frame';
import type { AuditEntry, Strictness } from '../messaging/popup';
import type { ExecutionMode } from '../protocol/action';
import type { Envelope } from '../protocol/envelope';
import type { Prompts } from './prompts';
import type { Tab } from './tab/tab';

/** Each controller has a runtime of its own. They share the person and the tabs. */
export interface RuntimePorts {
  controller: Controller;
  outlet: Outlet;
  /** Outlives the background, but not the browser. */
  sessionStore: Store;
  /** Outlives the browser. */
  localStore: Store;
  person: Person;
  /** The shared tabs, the latest last. */
  tabs(): Tab[];
  modes: readonly ExecutionMode[];
  /** Something that the person sees has changed. */
  onChange(): void;
}

export interface Controller {
  name: string;
  /** Whether the person has handed approval to it. */
  approves(): boolean;
}

/** What the person has decided, how they are asked, and what is kept for them. */
export interface Person {
  sites: Sites;
  strictness(): Strictness;
  prompts: Prompts;
  audit(entry: AuditEntry): void;
}

export interface Store {
  getAll(): Promise<Record<string, unknown>>;
  set(items: Record<string, unknown>): Promise<void>;
  remove(keys: string[]): Promise<void>;
}

/** The way to the controller. */
export interface Outlet {
  /** Resolves once the event is delivered, which may be never. One that is not `urgent` may wait for company. */
  emit(event: Envelope, urgent: boolean): Promise<void>;
  /** The set of sessions has changed. */
  announce(): void;
}

export interface Sites {
  allows(site: string): boolean;
  blocks(site: string): boolean;
  allow(site: string, rule: 'once' | 'always'): Promise<void>;
}

/** Gives trusted input, with points in the tab's viewport. */
export interface Driver {
  /** It may change the size of the viewport, so it comes before anything is measured. */
  attach(): Promise<void>;
  give(input: DriverInput): Promise<void>;
  detach(): void;
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** `scale` takes the boxes to the picture's pixels. */
  blackOut(boxes: Box[], scale: number): void;
  matches(other: Picture, within: Box): boolean;
  encode(): Promise<{ mimeType: string; base64: string }>;
}

export interface Camera {
  /** Waits until a picture can be taken, or throws at once if none can. */
  ready(): Promise<void>;
  capture(): Promise<Picture>;
}

/** What the browser can do to one tab. */
export interface TabControls {
  navigate(url: string): Promise<void>;
  /** An action is about to lead to this address, whose first script must not freeze the tab with a dialog. */
  expect(url: string): Promise<void>;
  go(history: 'back' | 'forward' | 'reload', notAfter: number): Promise<void>;
  /** Opens a tab behind this one, which is shared as it is. */
  open(url: string): Promise<void>;
  close(): Promise<void>;
  /** The top document is overdue, so it gets its content script again. */
  enterAgain(): void;
  camera: Camera;
  driver: Driver | undefined;
}

export type FramePort = (message: BackgroundToFrame) => void;
