import { Command, Option } from 'commander';
import type { LaunchConfig } from '../../protocol/launch';
import { BROWSERS, type BrowserName, PATH_SETTINGS } from '../browsers';
import { collect, parsePort, print } from './flags';
import { interruption } from './interruption';

interface OpenFlags {
  browser: BrowserName;
  browserPath?: string;
  headless?: boolean;
  json?: boolean;
  port: number;
  approvals: LaunchConfig['approvals'];
  allowSite?: string[];
  downloadDir?: string;
  popup?: boolean;
}

export function openCommand(): Command {
  return new Command('open')
    .description('start a relay and a browser on a throwaway profile, with one tab shared')
    .argument('<url>', 'the page to share; its site is allowed')
    .addOption(new Option('--browser <name>', 'the browser to start').choices(BROWSERS).default('chrome'))
    .option('--browser-path <file>', `its executable (or set ${Object.values(PATH_SETTINGS).join(' or ')})`)
    .option('--headless', 'show no window')
    .option('--port <number>', "the relay's port; 0 takes a free one", parsePort, 0)
    .addOption(
      new Option('--approvals <who>', 'who may approve risky steps').choices(['user', 'controller']).default('user'),
    )
    .option('--allow-site <host>', 'allow another site; may be repeated', collect)
    .option('--download-dir <folder>', "where downloads go (default: the browser's usual folder)")
    .option('--popup', "open the extension's popup as a window (default unless headless)")
    .option('--no-popup', 'leave the popup in the toolbar')
    .option('--json', 'print the address and token as one line of JSON')
    .action(open);
}

async function open(url: string, { json, allowSite, ...flags }: OpenFlags): Promise<void> {
  const { signal } = interruption();
  // Loaded late, so that no other command waits for Puppeteer.
  const { openBridge } = await import('../open-bridge');
  try {
    const options = { ...flags, url, allowSites: allowSite, signal };
    const { baseUrl, token, closed } = await openBridge(options);
    (await import('./small-heap')).keepHeapSmall();
    const prose = `The tab is shared. Stop with Ctrl+C.\nUIAP_BRIDGE_URL=${baseUrl}\nUIAP_BRIDGE_TOKEN=${token}`;
    print({ json }, { baseUrl, token }, prose);
    await closed;
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
