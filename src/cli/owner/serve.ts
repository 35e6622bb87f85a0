import { once } from 'node:events';
import { configFile, loopbackUrl, readConfig } from '../../home/config';
import { startDetached } from '../../home/detach';
import { portTaken, whoListens } from '../../home/identity';
import type { OwnRelay } from '../../home/locate';
import { readPairings } from '../../home/pairings';
import { ownTokens, tokensFile } from '../../home/tokens';
import { NoRelayError, UserError } from '../../home/user-error';
import { askRelay, orderRelay, relayIfRunning } from './ask-relay';
import { type JsonFlag, print } from './flags';
import { interruption } from './interruption';
import { keepHeapSmall } from './small-heap';

const ORPHAN_CHECK_MS = 2000;

interface ServeFlags extends JsonFlag {
  port?: number;
  allowHost?: string[];
  detach?: boolean;
  stop?: boolean;
}

export async function serve(flags: ServeFlags): Promise<void> {
  if (flags.stop) return stop(flags);
  const running = await relayIfRunning();
  const { port, hosts } = readConfig();
  const staysPut = flags.port === undefined || flags.port === port;
  if (running && !(staysPut && (flags.detach || flags.allowHost))) throw alreadyRunning(running);
  if (flags.allowHost) configFile.update({ hosts: [...new Set([...hosts, ...flags.allowHost])] });

  if (running) await askRelay(running, 'reload');
  else if (!flags.detach) return runHere(flags.port ?? port, flags);
  const relay = running ?? (await startDetached(relayIfRunning, staysPut ? [] : ['--port', String(flags.port)]));
  announce(relay.baseUrl, port, 'Stop it with "uiap-bridge serve --stop".', flags);
}

async function runHere(port: number, flags: ServeFlags): Promise<void> {
  const ending = interruption();
  const ended = once(ending.signal, 'abort');
  const { startOwnRelay } = await import('../../relay/own-relay');
  keepHeapSmall();
  const relay = await startOwnRelay({ port, onStop: () => ending.abort() }).catch(async (error) => {
    throw error.syscall === 'listen' ? await whyNotListening(port, error.code) : error;
  });
  // Without its tokens, no command could find this relay or stop it.
  const { owner } = ownTokens();
  const orphanCheck = setInterval(() => haveTokensGone(owner) && ending.abort(), ORPHAN_CHECK_MS);
  try {
    const formerPort = readConfig().port;
    if (flags.port) await refuseIfBlocked(relay.baseUrl);
    if (relay.port !== formerPort) configFile.update({ port: relay.port });
    announce(relay.baseUrl, formerPort, 'Stop it with Ctrl+C.', flags);
    await ended;
  } finally {
    clearInterval(orphanCheck);
    await relay.close();
  }
}

function haveTokensGone(ownerToken: string): boolean {
  try {
    return tokensFile.read()?.owner !== ownerToken;
  } catch {
    // The person may be in the middle of editing them.
    return false;
  }
}

function announce(baseUrl: string, formerPort: number, howToStop: string, flags: JsonFlag): void {
  const lines = [`The relay is running at ${baseUrl}. ${howToStop}`];
  if (readPairings().length === 0) lines.push('No browser is paired yet: run "uiap-bridge pair".');
  else if (readConfig().port !== formerPort) {
    lines.push(`The paired browsers still call port ${formerPort}. Unpair them, and pair them again.`);
  }
  print(flags, { baseUrl }, lines.join('\n'));
}

async function stop(flags: JsonFlag): Promise<void> {
  const stopped = await orderRelay('stop', 'If it is your relay, end its process yourself.');
  // It closes its port right after that answer. A `serve` that follows must not find it taken.
  if (stopped) await relayIfRunning();
  print(flags, { stopped }, stopped ? 'The relay has stopped.' : 'The relay was not running.');
}

/** Browsers refuse the ports of some other protocols, such as 6000. Node's fetch has the same list. */
async function refuseIfBlocked(baseUrl: string): Promise<void> {
  await fetch(baseUrl, { method: 'HEAD' }).catch(() => {
    throw new UserError(`Browsers do not connect to port ${new URL(baseUrl).port}. Choose another with --port.`);
  });
}

function alreadyRunning({ baseUrl }: Pick<OwnRelay, 'baseUrl'>): UserError {
  return new UserError(`Your relay is already running at ${baseUrl}. "uiap-bridge serve --stop" ends it.`);
}

async function whyNotListening(port: number, code: string): Promise<UserError> {
  if (code !== 'EADDRINUSE') return new UserError(`Port ${port} cannot be used (${code}). Choose another with --port.`);
  const listener = await whoListens(port, ownTokens().owner);
  return listener === 'ours'
    ? alreadyRunning({ baseUrl: loopbackUrl(port) })
    : new NoRelayError(portTaken(port, listener));
}
