import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, type TestAPI, test } from 'vitest';
import { BROWSERS, type BrowserName } from '../../src/cli/browsers';
import { type Bridge, type OpenOptions, openBridge } from '../../src/cli/open-bridge';
import { Agent } from './agent';
import { findPopup } from './popup';
import { type Pages, type Site, startSite } from './site';

interface Fixtures {
  bridge: Bridge;
  site: Site;
  /** A session of this test's own. */
  agent: Agent;
  /** Serves `html` at "/", and `others` beside it, and loads it in the shared tab. */
  visit(html: Pages[string], others?: Pages): Promise<void>;
  /** Waits until the pages have reported exactly this, and fails if more follows. */
  reported(expected: unknown[]): Promise<void>;
  /** Needs the option `popup`. */
  popup: Page;
}

/** A doubled effect's second report may still be on its way when the first has come. */
const AFTERMATH_MS = 100;

const chosen = process.env.UIAP_TEST_BROWSER;

/** Both, unless UIAP_TEST_BROWSER names one. */
export const testedBrowsers = BROWSERS.filter((name) => !chosen || name === chosen);
if (testedBrowsers.length === 0) throw new Error(`UIAP_TEST_BROWSER must be ${BROWSERS.join(' or ')}`);

/** Declares a suite once for each browser. Its tests share one headless bridge, by default with controller approval. */
export function inEachBrowser(
  options: Partial<Omit<OpenOptions, 'url' | 'browser'>>,
  suite: (test: TestAPI<Fixtures>, browser: BrowserName) => void,
): void {
  describe.each(testedBrowsers)('%s', (browser) => {
    let site: Site;
    let bridge: Bridge;
    let visits = 0;

    beforeAll(async () => {
      site = await startSite();
      site.serve({ '/': '<h1>Start</h1>' });
      const usual = { headless: true, approvals: 'controller', allowSites: [site.allowed] } as const;
      bridge = await openBridge({ ...usual, attach: options.popup, ...options, url: site.home, browser });
    });

    afterAll(async () => {
      await bridge?.close();
      site?.close();
    });

    // Vitest reads a fixture's needs from its first parameter, which must therefore be a pattern.
    const testWithFixtures = test.extend<Fixtures>({
      bridge: ({}, use) => use(bridge),
      site: ({}, use) => use(site),
      popup: async ({}, use) => use(await findPopup(bridge.browser)),
      agent: async ({}, use) => {
        const agent = await Agent.connect(bridge);
        await use(agent);
        await agent.close();
      },
      visit: ({ agent }, use) =>
        use(async (html, others) => {
          site.serve({ '/': html, ...others });
          const { status, error } = await agent.act('nav.navigate', null, { url: `${site.home}/?visit=${++visits}` });
          expect(status, error?.message).toBe('succeeded');
        }),
      reported: ({}, use) =>
        use(async (expected) => {
          await expect.poll(site.reports, { timeout: 10_000, interval: 10 }).toEqual(expected);
          await sleep(AFTERMATH_MS);
          expect(site.reports(), 'more happened than was expected').toEqual(expected);
        }),
    });
    suite(testWithFixtures as TestAPI<Fixtures>, browser);
  });
}
