import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'puppeteer-core';
import { expect } from 'vitest';
import { type CommandName, POPUP_PORT } from '../../src/messaging/popup';

const ATTEMPTS = 100;

/** One of the extension's own pages that is open, or about to be. */
export async function findPage(browser: Browser, file: string): Promise<Page> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    for (const target of browser.targets()) {
      if (target.type() !== 'page' || target.url().startsWith('http')) continue;
      // Firefox does not tell Puppeteer the address of an extension's page. One that is loading cannot be asked.
      const page = await target.page().catch(() => undefined);
      const url = URL.parse(String(await page?.evaluate('location.href').catch(() => '')));
      if (page && url?.protocol.endsWith('-extension:') && url.pathname === `/${file}`) return page;
    }
    await sleep(100);
  }
  throw new Error(`${file} did not open`);
}

/** In a bridge that was opened with `popup` and `attach`. */
export const findPopup = (browser: Browser) => findPage(browser, 'popup.html');

export const textOf = (page: Page) => page.evaluate('document.body.innerText') as Promise<string>;

const named = (selector: string, label: string) => `[...document.querySelectorAll('${selector}')].find((each) =>
  each.checkVisibility() && (each.ariaLabel ?? (each.querySelector('strong') ?? each).textContent) === ${JSON.stringify(label)})`;

/** Scrolls to the control, waits until it is enabled, and gives its centre. */
export async function aim(page: Page, label: string): Promise<[number, number]> {
  const centre = `(() => {
    const control = ${named('button, a, summary, label', label)};
    control?.scrollIntoView({ block: 'nearest' });
    if (!control || control.ariaDisabled === 'true') return;
    const { x, y, width, height } = control.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  })()`;
  let point: unknown;
  const find = async () => (point = await page.evaluate(centre));
  await expect.poll(find, { timeout: 15_000, message: label }).toBeDefined();
  return point as [number, number];
}

/** Presses a control once. Like a person, it tries again if the control moved away or was not ready after all. */
export async function press(page: Page, label: string): Promise<void> {
  // On the window, since the control may be drawn anew meanwhile.
  const watch = `window.isPressed = false;
    window.watching?.abort();
    window.watching = new AbortController();
    addEventListener('click', ({ target }) => {
      const control = ${named('button, a, summary, label', label)};
      window.isPressed ||= Boolean(control?.contains(target)) && !control.matches('.guarded > [aria-disabled="true"]');
    }, { capture: true, signal: window.watching.signal })`;
  for (let attempt = 0; attempt < 5; attempt++) {
    const point = await aim(page, label);
    await page.evaluate(watch);
    await page.mouse.click(...point);
    // The click may reach the page only after our question does.
    for (let look = 0; look < 10; look++) {
      if (await page.evaluate('window.isPressed !== false')) return;
      await sleep(50);
    }
  }
  throw new Error(`${label} could not be pressed`);
}

/** Replaces what the field with this label holds. */
export async function fill(page: Page, label: string, text: string): Promise<void> {
  const focus = `(() => {
    const found = ${named('label, input', label)};
    const field = found?.control ?? found;
    field?.focus();
    field?.select();
    return Boolean(field);
  })()`;
  await expect.poll(() => page.evaluate(focus), { message: label }).toBe(true);
  await page.keyboard.press('Backspace');
  await page.keyboard.type(text);
}

/** Gives a command as the extension's pages do. Returns the reply, with the state after it. */
export const command = (popup: Page, name: CommandName, params: object | null = null) =>
  popup.evaluate(`new Promise((resolve) => {
    const port = chrome.runtime.connect({ name: '${POPUP_PORT}' });
    let state;
    port.onMessage.addListener((message) => {
      if (message.type === 'state') return (state = message.state);
      port.disconnect();
      resolve({ ...message, state });
    });
    port.postMessage(${JSON.stringify({ id: 1, name, params })});
  })`);
