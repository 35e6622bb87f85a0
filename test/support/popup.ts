import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'puppeteer-core';
import { expect } from 'vitest';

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

export const textOf = (popup: Page) => popup.evaluate('document.body.innerText') as Promise<string>;

/** Waits until the button is enabled, and presses it once. */
export async function press(popup: Page, label: string): Promise<void> {
  const button = `[...document.querySelectorAll('button:enabled')].find((each) => each.textContent === ${JSON.stringify(label)})`;
  const centre = `(({ x, y, width, height }) => [x + width / 2, y + height / 2])(${button}.getBoundingClientRect())`;
  await expect.poll(() => popup.evaluate(`Boolean(${button})`), { timeout: 15_000, message: label }).toBe(true);
  await popup.evaluate(`${button}.scrollIntoView({ block: 'center' })`);
  await popup.mouse.click(...((await popup.evaluate(centre)) as [number, number]));
}
