import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import de from '../../../public/_locales/de/messages.json';
import en from '../../../public/_locales/en/messages.json';
import { testedBrowsers } from '../../support/browsers';
import { openStage } from '../../support/stage';
import { scenes } from './scenes';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const VIOLATIONS = `axe.run({ resultTypes: ['violations'] }).then(({ violations }) =>
  violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ': ' + html.slice(0, 200))))`;
const STICKS_OUT = `[...document.querySelectorAll('html, .panel, li, .card-text, button')]
  .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.cloneNode().outerHTML)`;
/** Firefox cannot be told to prefer a theme while it runs. */
const wearing = (theme) => `document.documentElement.style.colorScheme = '${theme}';
  for (const { media } of [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]))
    if (media?.mediaText.includes('prefers-color-scheme')) media.mediaText = media.mediaText.includes('${theme}') ? 'all' : 'not all'`;
const IS_DARK = `getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 128`;
/** The most that a toolbar popup gets. */
const POPUP = { width: 376, height: 600 };
const TAB = { width: 1200, height: 800 };
/** A folder that gets a picture of each screen. */
const pictures = process.env.UIAP_SCREENSHOTS;

describe.each(testedBrowsers)('%s', (browser) => {
  let stage;
  beforeAll(async () => {
    stage = await openStage(browser);
  });
  afterAll(() => stage?.close());

  test.for(Object.keys(scenes))('%s passes axe-core and fits, light in English and dark in German', async (name) => {
    const { page } = stage;
    const { act, ...scene } = scenes[name];
    await page.setViewport(scene.page === 'popup.html' ? POPUP : TAB);
    for (const [language, messages, theme] of [
      ['en', en, 'light'],
      ['de', de, 'dark'],
    ]) {
      await stage.show({ ...scene, language });
      await page.evaluate(wearing(theme));
      expect(await page.evaluate(IS_DARK)).toBe(theme === 'dark');
      await act?.(page, (key) => messages[key].message);
      if (scene.replies?.readAudit) await page.waitForSelector('main [role=status]');
      // A button that is not armed yet is exempt from the rule on contrast.
      await page.waitForFunction(`!document.querySelector('.guarded [aria-disabled=true]')`);
      if (pictures) await page.screenshot({ path: join(pictures, `${browser}-${theme}-${name}.png`), fullPage: true });

      await page.evaluate(AXE);
      expect(await page.evaluate(VIOLATIONS), theme).toEqual([]);
      expect(await page.evaluate(STICKS_OUT), language).toEqual([]);
      const buttonsEnd = `document.querySelector('.card-buttons')?.getBoundingClientRect().bottom ?? 0`;
      expect(await page.evaluate(buttonsEnd), language).toBeLessThan(POPUP.height);
    }
  });
});
