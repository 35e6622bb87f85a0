import { Secret } from '../binding/server/secret';
import type { BindingServer } from '../binding/server/serve';
import { newToken } from '../home/tokens';
import { newSwitchboard, serveSwitchboard } from './server';

export interface RelayOptions {
  /** 0 takes a free one. */
  port: number;
  token?: string;
  linkToken?: string;
  browserName?: string;
  heartbeatMs?: number;
}

export interface Relay extends BindingServer {
  /** For agents. */
  token: string;
  /** For the extension. */
  linkToken: string;
  /** Resolves when the extension first reports a shared tab. */
  shared: Promise<void>;
}

/** A relay for one browser that is handed its token instead of pairing. It stores nothing. */
export async function startRelay(options: RelayOptions): Promise<Relay> {
  const { port, token = newToken(), linkToken = newToken(), browserName = 'Browser' } = options;
  const switchboard = newSwitchboard(options.heartbeatMs);
  const linkSecret = new Secret(linkToken);
  const server = await serveSwitchboard(switchboard, {
    port,
    token,
    ownerToken: newToken(),
    linkOf: (offered) => (offered.equals(linkSecret) ? switchboard.browsers[0]?.endpoint : undefined),
  });
  const shared = new Promise<void>((resolve) => {
    switchboard.add({ name: browserName, onReport: ({ sharing }) => sharing && resolve() });
  });
  return { ...server, token, linkToken, shared };
}
