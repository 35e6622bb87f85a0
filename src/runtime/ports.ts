// All that the runtime needs from the world around it.
import type { BackgroundToFrame } from '../messaging/frame';
import type { Envelope } from '../protocol/envelope';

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
  allow(site: string): Promise<void>;
}

/** What the browser can do to one tab. */
export interface TabControls {
  navigate(url: string): Promise<void>;
  go(history: 'back' | 'forward' | 'reload'): Promise<void>;
}

export type FramePort = (message: BackgroundToFrame) => void;
