// A shell command that runs by itself waits for this to load, so it imports nothing heavy.
import { loopbackUrl, readConfig, relayUrl } from './config';
import { portTaken, whoListens } from './identity';
import { ownTokens } from './tokens';
import { NoRelayError, UserError } from './user-error';

export interface RelayAddress {
  baseUrl: string;
  token: string;
}

export interface OwnRelay extends RelayAddress {
  ownerToken: string;
}

/** The relay that the environment names, else the user's own. Throws a `NoRelayError` if that one is not running. */
export async function locateRelay(): Promise<RelayAddress> {
  const relay = namedRelay() ?? (await runningRelay());
  if (!relay) throw new NoRelayError('The relay is not running. Start it with "uiap-bridge serve --detach".');
  return { baseUrl: relay.baseUrl, token: relay.token };
}

/** Like `locateRelay`, but starts the user's own relay if need be. That one outlives this process. */
export async function ensureRelay(): Promise<RelayAddress> {
  const { baseUrl, token } = namedRelay() ?? (await ensureOwnRelay());
  return { baseUrl, token };
}

export async function ensureOwnRelay(): Promise<OwnRelay> {
  return (await runningRelay()) ?? (await import('./detach')).startDetached(runningRelay);
}

/** The user's own relay, once it has proved itself. Throws if something else has its port. */
export async function runningRelay(): Promise<OwnRelay | undefined> {
  const { port } = readConfig();
  const { agents, owner } = ownTokens();
  const listener = await whoListens(port, owner);
  if (listener === 'ours') return { baseUrl: loopbackUrl(port), token: agents, ownerToken: owner };
  if (listener === 'nobody') return undefined;
  throw new NoRelayError(portTaken(port, listener));
}

/** The relay in UIAP_BRIDGE_URL and UIAP_BRIDGE_TOKEN, if they are set. */
export function namedRelay(): RelayAddress | undefined {
  const address = setting('UIAP_BRIDGE_URL');
  const token = setting('UIAP_BRIDGE_TOKEN').replace(/^Bearer\s+/i, '');
  if (!address && !token) return undefined;
  // The user's own token never goes to an address that the environment chose.
  if (!token) throw new UserError('UIAP_BRIDGE_URL is set, but UIAP_BRIDGE_TOKEN is not. Set both, or neither.');
  if (!/^[!-~]+$/.test(token)) throw new UserError('UIAP_BRIDGE_TOKEN is not a token. "uiap-bridge token" prints it.');
  const url = relayUrl(address || loopbackUrl(readConfig().port));
  if (!url) throw new UserError(`UIAP_BRIDGE_URL: ${JSON.stringify(address)} is not an address like 127.0.0.1:17811.`);
  return { baseUrl: url.origin + url.pathname.replace(/\/+$/, ''), token };
}

// Windows' `set` and Docker's env files keep the quotes that a person types.
function setting(name: string): string {
  return (process.env[name] ?? '').trim().replace(/^(["'])(.*)\1$/, '$2');
}
