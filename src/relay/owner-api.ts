// What the user's commands may ask of their relay, with the owner's token. All are POSTs of plain JSON.

export const OWNER_PATH = '/x/owner';

export interface NewCode {
  id: string;
  code: string;
  expiresAt: string;
}

export type CodeState =
  { state: 'paired'; browserName: string } | { state: 'open' | 'expired' | 'tried_out' | 'replaced' };

export interface OwnerApi {
  mintCode(asked: object): NewCode;
  codeState(asked: { id?: unknown }): CodeState;
  /** Takes up what has changed in the config folder: revoked pairings, the agents' token and the hosts. */
  reload(asked: object): object;
  stop(asked: object): object;
}
