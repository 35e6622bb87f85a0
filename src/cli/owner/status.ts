import { statSync } from 'node:fs';
import { namedRelay } from '../../home/locate';
import { packageVersion } from '../../home/package-files';
import { tokensFile } from '../../home/tokens';
import type { BrowserStatus } from '../../relay/status';
import { EXIT_CODES } from '../shell/exit-codes';
import { type Chain, checkChain, LINKS } from './chain';
import { type JsonFlag, print } from './flags';

export async function status(flags: JsonFlag): Promise<void> {
  const chain = await checkChain();
  const { relay } = chain;
  const broken = chain.checks.find(({ ok }) => !ok);
  report(flags, chain, {}, [
    ...(relay ? [`Relay    ${relay.baseUrl}`, ...relay.browsers.map(describe)] : []),
    broken ? `Not ready (${broken.link}): ${broken.message}` : 'Ready: an agent can work.',
  ]);
}

export async function doctor(flags: JsonFlag): Promise<void> {
  const chain = await checkChain();
  const warnings = warningsFor(chain);
  const row = (mark: string, link: string, message: string) => `${mark.padEnd(8)}${link.padEnd(9)}${message}`.trimEnd();
  report(flags, chain, { checks: chain.checks, warnings }, [
    ...LINKS.map((link, index) => {
      const check = chain.checks[index];
      return check ? row(check.ok ? 'ok' : 'BROKEN', link, check.message) : row('-', link, 'Not checked.');
    }),
    ...warnings.map((warning) => `Note: ${warning}`),
  ]);
}

function report(flags: JsonFlag, { checks, relay }: Chain, more: object, lines: string[]): void {
  const broken = checks.find(({ ok }) => !ok);
  const facts = { ready: !broken, broken: broken?.link, message: broken?.message, browsers: [], ...relay, ...more };
  print(flags, facts, lines.join('\n'));
  if (broken) process.exitCode = EXIT_CODES.disconnected[0];
}

function describe({ name, connected, silent, sharing, obstacle, sessions }: BrowserStatus): string {
  const states = connected
    ? ['connected', sharing ? 'a tab is shared' : 'no tab is shared', obstacle?.replaceAll('_', ' ')]
    : [silent ? 'not answering' : 'not connected'];
  const count = connected && `${sessions} agent session${sessions === 1 ? '' : 's'}`;
  return `Browser  ${JSON.stringify(name)}: ${[...states, count].filter(Boolean).join(', ')}`;
}

/** What keeps no agent from working, but should be put right. */
function warningsFor({ relay }: Chain): string[] {
  if (!relay) return [];
  const warnings: string[] = [];
  if (relay.version !== packageVersion()) {
    const versions = `The relay is version ${relay.version}, and this command ${packageVersion()}.`;
    warnings.push(`${versions} "uiap-bridge serve --stop" ends it, and the next agent starts a new one.`);
  }
  if (relay.browsers.filter(({ connected }) => connected).length > 1) {
    warnings.push('Several browsers are connected, so an agent must name the one that it wants.');
  }
  if (!namedRelay() && process.platform !== 'win32' && statSync(tokensFile.path).mode & 0o077) {
    warnings.push(`${tokensFile.path} is not private. Run "chmod 600" on it.`);
  }
  return warnings;
}
