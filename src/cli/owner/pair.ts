import { setTimeout as sleep } from 'node:timers/promises';
import { loopbackUrl } from '../../home/config';
import { ensureOwnRelay, runningRelay } from '../../home/locate';
import { NoRelayError, UserError } from '../../home/user-error';
import { defaults } from '../../protocol/limits';
import { relayLimits } from '../../relay/limits';
import { askRelay } from './ask-relay';
import { type JsonFlag, print } from './flags';

const POLL_MS = 250;
const ENDINGS = {
  expired: 'The code has expired.',
  tried_out: `A wrong code was typed ${relayLimits.codeTries} times, so this one no longer works.`,
  replaced: 'A newer code has replaced this one.',
};

export async function pair(flags: JsonFlag & { wait?: boolean }): Promise<void> {
  const relay = await ensureOwnRelay();
  const { id, code, expiresAt } = await askRelay(relay, 'mintCode');
  const { baseUrl } = relay;
  const lines = [
    "Type this into the UIAP Bridge popup, in your browser's toolbar:",
    '',
    `  Code     ${code}`,
    ...(baseUrl === loopbackUrl(defaults.relayPort) ? [] : [`  Address  ${new URL(baseUrl).host}`]),
    '',
    `It works once, for ${relayLimits.codeMs / 60_000} minutes. No extension yet? See "uiap-bridge extension".`,
  ];
  print(flags, { code, baseUrl, expiresAt }, lines.join('\n'));
  if (!(flags.wait ?? (process.stdout.isTTY && !flags.json))) return;

  const { default: spinnerFor } = await import('yocto-spinner');
  const spinner = process.stderr.isTTY ? spinnerFor({ text: 'Waiting for the browser' }).start() : undefined;
  const browser = await pairedWith(id).finally(() => spinner?.stop());
  print(flags, { paired: browser }, `Paired with ${JSON.stringify(browser)}. Now share a tab in its popup.`);
}

async function pairedWith(id: string): Promise<string> {
  for (;;) {
    await sleep(POLL_MS);
    // Anew each time, as the port may change hands while we wait.
    const relay = await runningRelay();
    if (!relay) throw new NoRelayError('The relay stopped, and the code with it. Run "uiap-bridge pair" again.');
    const code = await askRelay(relay, 'codeState', { id });
    if (code.state === 'paired') return code.browserName;
    if (code.state !== 'open') throw new UserError(`${ENDINGS[code.state]} Run "uiap-bridge pair" for a new one.`);
  }
}
