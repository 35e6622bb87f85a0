import type { ConfirmationRequest } from '../protocol/action';

export const POPUP_PORT = 'popup';

/** Something that waits for the person. `agent` is only the agent's own claim. */
export type Prompt =
  | { kind: 'confirmation'; id: string; agent: string; request: ConfirmationRequest }
  | { kind: 'handoff'; id: string; agent: string; note: string; origin: string; canContinue: boolean };

/** Everything that the popup shows. The background sends it on connecting and after each change. */
export interface BackgroundToPopup {
  link: { state: 'unpaired' } | { state: 'connecting' | 'connected'; address: string };
  agents: { sessionId: string; name: string }[];
  sharedTabs: { tabId: number; title: string; origin: string }[];
  /** Oldest first. */
  prompts: Prompt[];
  /** Why the last press on Share did not work. */
  shareRefusal?: 'restricted_page' | 'no_host_access';
}

export type PopupToBackground =
  | { type: 'share' }
  | { type: 'stop'; tabId: number }
  /** Approves or denies a confirmation, or continues or cancels a handoff. */
  | { type: 'answer'; id: string; agreed: boolean; reason?: string };
