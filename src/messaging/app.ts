// What the page SDK and a content script say to each other, as JSON in DOM events. All of it is the page's word.
import type { SuccessSignal } from '../protocol/signal';
import { channel } from './channel';

/** Fired at each element that a custom target resolves to. */
export const RESOLVED = 'uiap-bridge:resolved';

export interface AppActionDeclaration {
  /** Such as `video.create`. An agent can use it as an `actionId`. */
  id: string;
  description: string;
  /** A JSON Schema, which the input must fit before the handler runs. */
  input?: Record<string, unknown>;
  /** The person is asked unless it is `safe` or `readOnly`, and also then if the bridge finds a risk. */
  risk?: 'safe' | 'confirm' | 'blocked';
  readOnly?: boolean;
  /** What shows that it worked. Without any, it must cause some change to the page. */
  success?: SuccessSignal[];
}

export type ContentToApp =
  { type: 'list' } | { type: 'resolve'; name: string } | { type: 'invoke'; callId: number; id: string; input: unknown };

export type AppToContent =
  | { type: 'actions'; actions: AppActionDeclaration[] }
  | { type: 'signal'; name: string }
  | { type: 'returned'; callId: number; value?: unknown; error?: string };

export const toApp = channel<ContentToApp>('uiap-bridge:to-app');
export const fromApp = channel<AppToContent>('uiap-bridge:from-app');
