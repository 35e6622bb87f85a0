import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'puppeteer-core';

const POPUP_URL = /^(?:chrome|moz)-extension:\/\/[^/]+\/popup\.html/;
const ATTEMPTS = 100;

/** The extension's own page, in a bridge that was opened with `popup` and `attach`. */
export async function findPopup(browser: Browser): Promise<Page> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    for (const target of browser.targets()) {
      if (target.type() !== 'page' || target.url().startsWith('http')) continue;
      const page = await target.asPage();
      // Firefox does not tell Puppeteer the address of an extension's page. One that is loading cannot be asked.
      const url = await page.evaluate('location.href').catch(() => '');
      if (POPUP_URL.test(String(url))) return page;
    }
    await sleep(100);
  }
  throw new Error('The popup did not open');
}
