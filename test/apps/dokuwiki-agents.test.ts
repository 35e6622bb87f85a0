import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openBridge } from '../../src/cli/open-bridge';
import { testedBrowsers } from '../support/browsers';
import { environmentFor, refIn, runScript, startMcp } from '../support/doors';
import { ADDED, FIRST, startWiki } from './dokuwiki';

/** Nobody is there to approve, so a needless request would fail the task. */
async function start(browser) {
  const wiki = await startWiki();
  onTestFinished(wiki.close);
  const bridge = await openBridge({ url: `${wiki.url}/doku.php`, browser, headless: true, approvals: 'controller' });
  onTestFinished(bridge.close);
  return { wiki, env: environmentFor(bridge) };
}

function expectDone(wiki, told) {
  expect(wiki.read('pages/seed_list.txt')).toBe(FIRST + ADDED);
  expect(wiki.read('meta/seed_list.changes')).toMatch(/^.*\tC\tseed_list\tmarta\tFirst sowing\t.*\n.*\tE\t.*\n$/);
  expect(told).toMatch(/Fulltext results.*Kohlrabi, sown in März"\n"Salsify & “friends”/s);
  expect(told).not.toContain(wiki.password);
}

describe.each(testedBrowsers)('%s: logging in, then writing, editing, finding and reading a page', (browser) => {
  test("works through MCP's tools alone", async () => {
    const { wiki, env } = await start(browser);
    const { done } = await startMcp(env);
    let told = '';
    const step = async (tool, input) => {
      const reply = await done(tool, input);
      told += `${reply}\n`;
      return reply;
    };

    // Each reference comes from the reply before, with no snapshot between.
    let page = await step('snapshot');
    page = await step('click', { ref: refIn(page, 'link "Log In"') });
    await step('fill', { fields: { Username: wiki.user, Password: wiki.password } });
    page = await step('click', { ref: refIn(page, 'button "Log In"') });
    page = await step('click', { ref: refIn(page, 'link "seed list"') });
    page = await step('click', { role: 'link', name: 'Create this page' });
    await step('type', { ref: refIn(page, 'textbox id "wiki__text"'), text: FIRST });
    await step('type', { name: 'Edit summary', text: 'First sowing' });
    await step('click', { role: 'button', name: 'Save' });
    page = await step('click', { name: 'Edit this page' });
    await step('type', { ref: refIn(page, 'textbox id "wiki__text"'), text: ADDED, append: true });
    await step('click', { role: 'button', name: 'Save' });

    // The wiki indexes a page some time after showing it.
    const search = () => step('type', { role: 'textbox', name: '[F]', text: 'salsify', submit: true });
    await expect.poll(async () => (page = await search()), { timeout: 60_000 }).toContain('Fulltext results');
    await step('click', { ref: refIn(page.slice(page.indexOf('Fulltext results')), 'link "seed_list"') });
    await step('read');
    expectDone(wiki, told);
  });

  test("works through the shell's commands alone", async () => {
    const { wiki, env } = await start(browser);
    const script = readFileSync('test/apps/dokuwiki.sh', 'utf8');
    const { code, out, err } = await runScript(script, {
      ...env,
      LOGIN: wiki.user,
      PASSWORD: wiki.password,
      FIRST,
      ADDED,
    });
    expect({ code, err }).toEqual({ code: 0, err: '' });
    expectDone(wiki, out);
  });
});
