import type { BindingPaths } from '../binding/paths';
import type { Transport } from '../binding/transport';
import { relayUrl } from '../home/config';
import { ensureRelay, locateRelay } from '../home/locate';
import { NoRelayError } from '../home/user-error';
import { Client } from './client';
import { ConnectionError } from './errors';
import { nodeTransport } from './node-transport';
import { Session, type SessionTicket } from './session';
import { Wire } from './wire';

export interface ConnectOptions extends Partial<BindingPaths> {
  /** By default UIAP_BRIDGE_URL and UIAP_BRIDGE_TOKEN, or else the user's own relay, which is started if need be. */
  baseUrl?: string | undefined;
  token?: string | undefined;
  /** The browser to work in. It is needed when several are connected. */
  browser?: string | undefined;
  /** What the person sees this agent called. */
  name?: string | undefined;
  /** How long a call waits for a relay or browser that is not there. Default: 3 s. */
  waitMs?: number | undefined;
  /** How long they may stay out of reach while an action may be under way, before its outcome is `unknown`. Default: 60 s. */
  patienceMs?: number | undefined;
  /** Goes on in the session of an earlier client. */
  session?: SessionTicket | undefined;
  /** Whether a new session follows one that is lost. Default: true. */
  renew?: boolean | undefined;
  transport?: Transport | undefined;
}

/** Starts a session. Rejects with a `ConnectionError` that says what is missing, if no browser can be reached. */
export async function connect(options: ConnectOptions = {}): Promise<Client> {
  const { name = 'UIAP client', browser, waitMs = 3000, patienceMs = 60_000, renew = true } = options;
  const wire = await wireTo(options);
  const patience = { waitMs, patienceMs };
  const open = (browser: string | undefined) => Session.open(wire, { name, browser }, patience);
  const session = options.session ? new Session(wire, options.session, patience) : await open(browser);
  // A later session stays in this browser, even if it was only chosen for being the only one.
  return new Client(session, renew ? () => open(session.ticket.browser ?? browser) : undefined);
}

async function wireTo({ baseUrl, token, transport = nodeTransport, ...paths }: ConnectOptions): Promise<Wire> {
  if (baseUrl !== undefined && token !== undefined) {
    const url = relayUrl(baseUrl);
    if (!url) throw new TypeError(`baseUrl: ${JSON.stringify(baseUrl)} is not an address like 127.0.0.1:17811.`);
    return new Wire({ ...paths, baseUrl: url.origin + url.pathname, token: token.trim() }, transport);
  }
  if (baseUrl !== undefined || token !== undefined) throw new TypeError('Give both baseUrl and token, or neither.');
  const locate = (mayStart: boolean) => (mayStart ? ensureRelay() : locateRelay());
  const address = await locate(true).catch((cause) => {
    throw cause instanceof NoRelayError ? new ConnectionError(cause.message, 'none', { cause }) : cause;
  });
  return new Wire(address, transport, locate);
}
