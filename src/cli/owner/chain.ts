import { listNames } from '../../home/browser-names';
import { loopbackUrl, readConfig } from '../../home/config';
import { homeFolder } from '../../home/folders';
import { locateRelay, namedRelay, type RelayAddress } from '../../home/locate';
import { readPairings } from '../../home/pairings';
import { ownTokens } from '../../home/tokens';
import { UserError } from '../../home/user-error';
import { type BrowserStatus, type RelayStatus, relayStatus, STATUS_PATH } from '../../relay/status';

const TIMEOUT_MS = 8000;

/** What must hold for an agent to work, in order. */
export const LINKS = ['config', 'relay', 'pairing', 'link', 'tab'] as const;

export interface Check {
  link: (typeof LINKS)[number];
  ok: boolean;
  /** For a broken link, it includes the remedy. */
  message: string;
}

export interface Chain {
  /** Up to the first broken link. */
  checks: Check[];
  relay?: RelayStatus & { baseUrl: string };
}

const OBSTACLES: Record<string, string> = {
  paused: "is paused. Resume in the extension's popup.",
  taken_over: "has been taken over by its person. Hand it back in the extension's popup.",
  site_not_allowed: "shows a site that is not allowed. Allow the site in the extension's popup, or go back.",
  no_host_access: "withholds access to sites from the extension. The extension's popup says how to restore it.",
};

export async function checkChain(): Promise<Chain> {
  const chain: Chain = { checks: [] };
  const browsers = () => chain.relay?.browsers ?? [];
  const checkers: Record<Check['link'], () => string | Promise<string>> = {
    config: checkConfig,
    async relay() {
      const address = await locateRelay();
      chain.relay = { baseUrl: address.baseUrl, ...(await statusOf(address)) };
      return `Running at ${address.baseUrl}.`;
    },
    pairing: () => checkPairing(browsers()),
    link: () => checkLink(browsers()),
    tab: () => checkTab(browsers().filter(({ connected }) => connected)),
  };
  for (const link of LINKS) {
    try {
      chain.checks.push({ link, ok: true, message: await checkers[link]() });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      chain.checks.push({ link, ok: false, message: error.message });
      break;
    }
  }
  return chain;
}

function checkConfig(): string {
  const relay = namedRelay();
  if (relay) return `The environment names the relay at ${relay.baseUrl}.`;
  ownTokens();
  readPairings();
  return `${homeFolder()} names the relay at ${loopbackUrl(readConfig().port)}.`;
}

async function statusOf({ baseUrl, token }: RelayAddress): Promise<RelayStatus> {
  const headers = { authorization: `Bearer ${token}` };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(baseUrl + STATUS_PATH, { headers, signal, redirect: 'manual' }).catch(() => {
    throw new UserError(
      `Nothing answers at ${baseUrl}. Start that relay, or unset UIAP_BRIDGE_URL and UIAP_BRIDGE_TOKEN to use your own.`,
    );
  });
  const { data } = relayStatus.safeParse(await response.json().catch(() => undefined));
  if (data) return data;
  if (response.status === 401) {
    throw new UserError(
      `The relay at ${baseUrl} refuses the token. Set UIAP_BRIDGE_TOKEN to what "uiap-bridge token" or "open" prints.`,
    );
  }
  if (response.status === 403) {
    const { host } = new URL(baseUrl);
    throw new UserError(
      `The relay does not answer to this name. Run "uiap-bridge serve --allow-host ${host}" beside it.`,
    );
  }
  throw new UserError(`${baseUrl} is not a UIAP Bridge relay (HTTP ${response.status}). Check UIAP_BRIDGE_URL.`);
}

function checkPairing(browsers: BrowserStatus[]): string {
  if (browsers.length > 0) return `Paired with ${listNames(browsers)}.`;
  throw new UserError(
    'No browser is paired. Install the extension ("uiap-bridge extension"), then run "uiap-bridge pair".',
  );
}

function checkLink(browsers: BrowserStatus[]): string {
  const connected = browsers.filter((browser) => browser.connected);
  if (connected.length > 0) return `Connected to ${listNames(connected)}.`;
  const silent = browsers.filter((browser) => browser.silent);
  if (silent.length > 0)
    throw new UserError(`No answer from ${listNames(silent)}. If the browser is frozen, restart it.`);
  throw new UserError(
    `No browser is connected. Open ${listNames(browsers, ' or ')} with the extension turned on. ` +
      'If its popup asks for a code, run "uiap-bridge pair".',
  );
}

function checkTab(connected: BrowserStatus[]): string {
  const ready = connected.filter(({ sharing, obstacle }) => sharing && !obstacle);
  if (ready.length > 0) return `A tab is shared in ${listNames(ready)}.`;
  const hindered = connected.find(({ obstacle }) => obstacle);
  if (hindered?.obstacle) {
    throw new UserError(
      `${listNames([hindered])} ${OBSTACLES[hindered.obstacle] ?? "needs a look at the extension's popup."}`,
    );
  }
  throw new UserError(
    `No tab is shared. In ${listNames(connected, ' or ')}, open the extension's popup and share one.`,
  );
}
