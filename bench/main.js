// Prints medians and 95th percentiles in ms. `npm run bench -- [--browser firefox] [peers] [actions]`
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { findBrowser } from '../dist/cli/find-browser.js';
import { timeActions } from './actions.js';
import { startBridge } from './bridge.js';
import { servePages } from './pages.js';
import { timeSideBySide } from './side-by-side.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { browser: { type: 'string', default: 'chrome' } },
});
const wants = (part) => positionals.length === 0 || positionals.includes(part);

const pages = await servePages();
const ours = await startBridge(pages.urlOf(0), values.browser);
try {
  console.log(`Median (95th percentile) in ms. UIAP Bridge runs in ${values.browser}, the peer in chrome.`);
  if (wants('peers')) {
    const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
    const browser = await chromium.launch({ executablePath: await findBrowser('chrome'), args });
    await timeSideBySide(ours, await browser.newPage(), pages).finally(() => browser.close());
  }
  if (wants('actions')) await timeActions(ours, pages);
} finally {
  await ours.close();
  pages.close();
}
