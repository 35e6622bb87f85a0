// What the background and the extension's own pages (popup, settings, first run) say to each other.
import type { ActionResult, ConfirmationRequest, Stage } from '../protocol/action';

export const POPUP_PORT = 'popup';

/** `agent` is only the agent's own claim. `controller` is the name of the pairing that it came through. */
interface Asking {
  id: string;
  agent: string;
  controller: string;
  tabId: number;
  /** When it stops waiting, in ms since the epoch. */
  until: number;
}

/** Something that waits for the person. Approving a confirmation allows its `newSites`. */
export type Prompt =
  | (Asking & { kind: 'confirmation'; request: ConfirmationRequest; newSites: string[] })
  | (Asking & { kind: 'handoff'; note: string; origin: string; canContinue: boolean });

/** Ask for risky actions, ask for every change, or refuse every change. */
export type Strictness = 'risky' | 'every_change' | 'read_only';

/** `once` lasts until the last tab stops being shared. */
export type SiteRule = 'once' | 'always' | 'blocked';

/** Paused, actions wait. Taken over, they are cancelled and the agent cannot even read. */
export type Hold = 'paused' | 'taken_over';

/**
 * `refused`: the controller no longer takes the token, as after a revocation.
 * `stranger`: what answers at the address could not prove that it is the paired relay.
 */
export type LinkState = 'connecting' | 'connected' | 'unreachable' | 'refused' | 'stranger';

export interface ControllerView {
  id: string;
  /** `launch` is the relay of `uiap-bridge open`, which cannot be changed or revoked. */
  kind: 'relay' | 'remote' | 'launch';
  name: string;
  address: string;
  state: LinkState;
  /** The person has handed approval to it, and so to all of its agents. */
  approves: boolean;
}

/** One line of the audit log. A batch has one for each step. It holds no arguments and no values. */
export interface AuditEntry {
  /** ISO 8601. */
  time: string;
  controller: string;
  agent: string;
  site: string;
  actionId: string;
  target?: { role?: string | undefined; name?: string | undefined; row?: string | undefined } | undefined;
  decision: 'not_needed' | 'approved' | 'approved_by_controller' | 'denied' | 'unanswered' | 'blocked';
  status: ActionResult['status'];
  sideEffectState: ActionResult['sideEffectState'];
  errorCode?: string | undefined;
}

export type ShareRefusal = 'restricted_page' | 'no_host_access' | 'blocked_site';

/** Everything that the pages show. The background sends it on connecting and after each change. */
export interface BridgeState {
  controllers: ControllerView[];
  agents: { sessionId: string; name: string; controller: string }[];
  /** The tab that Share would share. */
  activeTab?:
    | { tabId: number; title: string; site?: string | undefined; refusal?: ShareRefusal | undefined }
    | undefined;
  /** One that is not `isAllowed` has moved to a site where agents can do nothing. Sharing it again allows that. */
  sharedTabs: { tabId: number; title: string; origin: string; isAllowed: boolean; hold?: Hold | undefined }[];
  running: {
    id: string;
    agent: string;
    tabId: number;
    actionId: string;
    target?: AuditEntry['target'];
    stage: Stage | 'queued';
  }[];
  /** The last few, newest first. */
  recent: AuditEntry[];
  /** Oldest first. */
  prompts: Prompt[];
  browserName: string;
  strictness: Strictness;
  sites: { site: string; rule: SiteRule }[];
  hasHostAccess: boolean;
  /** The keys that share the active tab, as the browser writes them. */
  shortcut?: string | undefined;
  /** Stored data that could not be read. It is kept. While the settings are among it, nothing is allowed. */
  unreadable: ('settings' | 'audit')[];
}

/** A controller that is not our relay. The paths are those of HB §4; an empty one takes its default. */
export interface RemoteForm {
  name: string;
  address: string;
  token: string;
  sessionPath: string;
  messagePathTemplate: string;
  eventStreamPathTemplate: string;
}

/** Why a command did nothing. */
export type Refusal =
  | ShareRefusal
  /** Not eight letters and digits. */
  | 'malformed_code'
  | 'wrong_code'
  | 'expired_code'
  | 'bad_address'
  /** Plain HTTP to another machine. */
  | 'insecure_address'
  | 'unreachable'
  /** Something answers there, but not as a relay or a UIAP server. */
  | 'not_a_controller'
  | 'bad_token'
  | 'bad_path'
  | 'bad_name'
  | 'bad_site'
  | 'unreadable_settings'
  | 'storage_full'
  /** The browser refused, for a reason that has no words of its own. */
  | 'failed';

/** Each gives a `Refusal` if it did nothing. All text is passed as the person typed it. */
export interface Commands {
  /** The active tab, unless one is named. */
  share(_: { tabId?: number; rule: 'once' | 'always' }): void;
  /** Without a `hold`, agents may go on. */
  hold(_: { tabId: number; hold?: Hold }): void;
  stop(_: { tabId: number }): void;
  /** Brings the tab to the front, and points at what the prompt is about. */
  show(_: { tabId: number; promptId?: string }): void;
  /** Approves or denies a confirmation, or continues or cancels a handoff. `always` is for its `newSites`. */
  answer(_: { id: string; agreed: boolean; reason?: string; always?: boolean }): void;
  /** An empty address is the relay's usual one. */
  pair(_: { code: string; address: string }): void;
  addRemote(_: RemoteForm): void;
  revoke(_: { controllerId: string }): void;
  setApproves(_: { controllerId: string; approves: boolean }): void;
  setStrictness(_: { strictness: Strictness }): void;
  setBrowserName(_: { name: string }): void;
  /** Without a `rule`, the site is forgotten. */
  setSite(_: { site: string; rule?: SiteRule }): void;
  /** Sets unreadable settings aside, where they are still kept, and starts afresh. */
  resetSettings(_: null): void;
  /** The whole log, oldest first. */
  readAudit(_: null): AuditEntry[];
  clearAudit(_: null): void;
}
export type CommandName = keyof Commands;
export type CommandParams<Name extends CommandName> = Parameters<Commands[Name]>[0];

export type PopupToBackground = {
  [Name in CommandName]: { id: number; name: Name; params: CommandParams<Name> };
}[CommandName];

export type BackgroundToPopup =
  { type: 'state'; state: BridgeState } | { type: 'reply'; id: number; value?: unknown; refusal?: Refusal | undefined };
