import { Refusal } from '../binding/server/refusal';
import { listNames, named } from '../home/browser-names';
import { Fault } from '../protocol/fault';
import { shorten } from '../protocol/text';
import type { Browser } from './browser';

/** The browser that a new session is for, or nothing while that is still open. It never guesses. */
export function chooseBrowser(browsers: readonly Browser[], name: string, isLastTry: boolean): Browser | undefined {
  if (browsers.length === 0) throw notPaired();
  if (name) {
    const matches = named(browsers, name);
    if (matches.length === 1) return matches[0];
    const wanted = JSON.stringify(shorten(name, 60));
    throw matches.length === 0
      ? mustChoose(`No browser is called ${wanted}`, browsers)
      : mustChoose(`${wanted} fits several browsers`, matches);
  }
  const connected = browsers.filter(({ link }) => link);
  if (connected.length > 1) throw mustChoose('Several browsers are connected', connected);
  // Or the one that happened to dial first would get a session that was meant for another.
  return !isLastTry && browsers.some(({ isExpected }) => isExpected) ? undefined : connected[0];
}

export function notConnected(browsers: readonly Browser[]): Refusal {
  const who = browsers.length === 1 ? `The browser ${listNames(browsers)} is not` : `None of ${listNames(browsers)} is`;
  return unavailable(
    `${who} connected. Try again in a moment. If it stays away, the person must open it, with the extension turned on.`,
    { reason: 'not_connected', browsers: browsers.map(({ name }) => name) },
  );
}

function notPaired(): Refusal {
  return unavailable(
    'No browser is paired yet. The person must install the extension ("uiap-bridge extension" says how), run ' +
      '"uiap-bridge pair", type the code into the extension\'s popup, and share a tab.',
    { reason: 'not_paired' },
  );
}

function unavailable(message: string, detail: object): Refusal {
  return new Refusal(503, 'runtime_unavailable', message, { delivery: 'none', ...detail });
}

function mustChoose(reason: string, browsers: readonly Browser[]): Fault {
  return new Fault('bad_request', `${reason}. Name one as "browser": ${listNames(browsers)}.`, {
    field: 'payload.browser',
    browsers: browsers.map(({ name }) => name),
  });
}
