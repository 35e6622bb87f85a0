import { chromium } from 'playwright-core';
import { executablePath, FLAGS } from './chromium.js';

export const playwrightRefIn = (snapshot, role, name) =>
  snapshot.match(new RegExp(`${role} "${name}".*?\\[ref=(\\w+)`))?.[1];

export async function startPlaywright() {
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const look = () => page.ariaSnapshot({ mode: 'ai' });
  const byRef = (ref) => page.locator(`aria-ref=${ref}`);
  const click = (ref) => byRef(ref).click().then(look);
  return {
    name: 'playwright-core',
    visit: (url) => page.goto(url),
    look,
    lookWhole: look,
    refIn: playwrightRefIn,
    click,
    clickByName: (name) => page.getByRole('button', { name, exact: true }).click(),
    async fill(fields, button) {
      for (const { ref, text } of fields) await byRef(ref).fill(text);
      return click(button);
    },
    close: () => browser.close(),
  };
}
