// The whole way of a new user, with the ordinary build. Each test goes on from where the last one ended.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Agent, role } from '../support/agent';
import { testedBrowsers } from '../support/browsers';
import { cancelled, failed, SUCCEEDED } from '../support/outcomes';
import { OwnBrowser, pair, typeCode } from '../support/own-browser';
import { fill, findPage, press, textOf } from '../support/popup';
import { ServedRelay } from '../support/served-relay';
import { IS_HOOKED, startSite } from '../support/site';

const GARDEN = `<script>document.title = 'Garden'</script>
  <ul><li>Roses <button onclick="done('deleted')">Delete</button></li><li>Tulips <button>Delete</button></li></ul>
  <button onclick="done('raked')">Rake</button><label>Password <input type="password"></label>`;
const DELETE = role('button', 'Delete', { within: 'Roses' });
const RAKE = role('button', 'Rake');
const PASSWORD = 'compost-heap-7';
const AGREEING = { extraPrefsFirefox: { 'extensions.webextOptionalPermissionPrompts': false } };
const PATIENTLY = { timeout: 20_000 };

const MARKER = `getComputedStyle(document.documentElement, '::after').content`;
const REGISTERED = 'chrome.scripting.getRegisteredContentScripts()';

describe.each(testedBrowsers)('%s', (name) => {
  let site, relay, own, welcome, tab, popup, agent;

  const shows = (page, text) => expect.poll(() => textOf(page), PATIENTLY).toContain(text);
  const reported = (...all) => expect.poll(site.reports).toEqual(all);
  const read = async () => (await agent.send('web.state.get')).payload;

  async function share() {
    tab = await own.visit(site.home);
    await shows(popup, 'Garden');
    await press(popup, 'Share this tab');
    await shows(popup, 'Take over');
    agent?.hangUp();
    agent = await Agent.connect(await relay.door(), 'Gardener');
    await expect.poll(read).toHaveProperty('graph');
  }

  async function expectNoScriptOfOurs() {
    await expect.poll(() => popup.evaluate(REGISTERED)).toEqual([]);
    expect(await popup.evaluate('chrome.runtime.getManifest().content_scripts ?? []')).toEqual([]);
    await tab.reload();
    expect(await tab.evaluate(IS_HOOKED)).toBe(false);
    expect(await tab.evaluate(MARKER)).toBe('none');
    expect(await hasContentScript()).toBe(false);
  }

  const hasContentScript = () =>
    popup.evaluate(async (url) => {
      const [{ id }] = (await chrome.tabs.query({})).filter((each) => each.url?.startsWith(url)).slice(-1);
      const func = () => 'reconnectFrame' in globalThis;
      return (await chrome.scripting.executeScript({ target: { tabId: id }, func }))[0].result;
    }, site.home);

  beforeAll(async () => {
    [site, relay, own] = await Promise.all([startSite(), ServedRelay.start(), OwnBrowser.start(name, AGREEING)]);
    site.serve({ '/': GARDEN });
  });

  afterAll(async () => {
    agent?.hangUp();
    site?.close();
    await Promise.all([own?.close(), relay?.close()]);
  });

  test('installing opens the guide, and the popup pairs only with the right code', async () => {
    welcome = await findPage(own.browser, 'welcome.html');
    await shows(welcome, 'uiap-bridge pair');
    popup = await own.openPopup();
    const { code, address } = await relay.code();

    await typeCode(popup, code, 'http://');
    await shows(popup, 'That is not an address');
    await typeCode(popup, code, site.home);
    await shows(popup, 'it is not a relay');
    await typeCode(
      popup,
      code.replace(/^./, (first) => (first === '2' ? '3' : '2')),
      address,
    );
    await shows(popup, 'That is not the code');
    await pair(popup, { code: ` ${code.toLowerCase().replace('-', ' ')} `, address });

    await shows(welcome, 'The pairing lasts');
  });

  test('with no tab shared, no script of ours runs and an agent reads nothing', async () => {
    tab = await own.visit(site.home);
    await expectNoScriptOfOurs();
    agent = await Agent.connect(await relay.door());
    expect(await read()).toMatchObject({ code: 'runtime_unavailable' });
    await tab.close();
  });

  test('one press shares the tab, and the page shows it', async () => {
    await share();
    await tab.reload();
    expect(await agent.act('ui.activate', RAKE)).toMatchObject({ ...SUCCEEDED, asked: [] });
    await reported('raked');
    await expect.poll(() => tab.evaluate(MARKER)).toContain('Shared with agents');
    expect(await tab.evaluate(IS_HOOKED)).toBe(true);
    expect(await hasContentScript()).toBe(true);
    await shows(popup, 'Gardener');
  });

  test('the person denies with a reason, and then approves', async () => {
    const denied = await agent.start('ui.activate', DELETE);
    await shows(popup, 'Roses');
    expect(await popup.evaluate('chrome.action.getBadgeText({})')).toBe('1');
    await fill(popup, 'Reason for denying (optional)', 'Not yet');
    await press(popup, 'Deny');
    const { error } = await agent.result(denied);
    expect(error).toMatchObject({ code: 'confirmation_denied', message: expect.stringContaining('Not yet') });
    await reported('raked');

    const approved = await agent.start('ui.activate', DELETE);
    await press(popup, 'Approve');
    expect(await agent.result(approved)).toMatchObject(SUCCEEDED);
    await reported('raked', 'deleted');
  });

  test('in a handoff they type a password that the agent never sees', async () => {
    const handoff = await agent.start('x.handoff', null, { note: 'Please sign in' });
    await press(popup, 'Show me');
    await tab.type('input', PASSWORD);
    await press(popup, 'Continue');
    expect(await agent.result(handoff)).toMatchObject(SUCCEEDED);
    await agent.graph();
    expect(JSON.stringify(agent.received)).not.toContain(PASSWORD);
  });

  test('Pause holds an action until Resume', async () => {
    await press(popup, 'Pause');
    await expect.poll(() => tab.evaluate(MARKER)).toContain('paused');
    const held = await agent.start('ui.activate', RAKE);
    await shows(popup, 'Actions wait');
    await agent.graph();
    await reported('raked', 'deleted');
    await press(popup, 'Resume');
    expect(await agent.result(held)).toMatchObject(SUCCEEDED);
    await reported('raked', 'deleted', 'raked');
    await expect.poll(() => tab.evaluate(MARKER)).toContain('Shared with agents');
  });

  test('Take over cancels what waits and hides the page, until Hand back', async () => {
    const waiting = await agent.start('ui.activate', DELETE);
    await shows(popup, 'Your approval is needed');
    await press(popup, 'Take over');
    expect(await agent.result(waiting)).toMatchObject({ ...cancelled('taken_over'), sideEffectState: 'none' });
    expect(await read()).not.toHaveProperty('graph');
    await press(popup, 'Hand back');
    await expect.poll(read).toHaveProperty('graph');
  });

  test('Stop ends the sharing, and leaves no script of ours', async () => {
    const waiting = await agent.start('ui.activate', DELETE);
    await shows(popup, 'Your approval is needed');
    await press(popup, 'Stop');
    expect(await agent.result(waiting)).toMatchObject(cancelled('stopped'));
    expect(await read()).toMatchObject({ code: 'runtime_unavailable' });
    await expectNoScriptOfOurs();
    await reported('raked', 'deleted', 'raked');
  });

  test('the pairing outlasts a restart of the relay', async () => {
    await relay.stop();
    await shows(popup, 'Not reachable');
    await relay.serve();
    await shows(popup, 'Connected');
  });

  test('the pairing outlasts a restart of the browser, and sharing does not', async () => {
    await share();
    await own.restart();
    // The extension dials by itself, before any of its pages is opened.
    const connected = async () =>
      (await relay.run('doctor').catch(({ stdout }) => stdout)).includes('No tab is shared');
    await expect.poll(connected, PATIENTLY).toBe(true);
    popup = await own.openPopup();
    await shows(popup, 'No tab is shared');
    expect(await popup.evaluate(REGISTERED)).toEqual([]);
    await share();
    expect(await agent.act('ui.activate', RAKE)).toMatchObject(SUCCEEDED);
  });

  test('a tab that has moved to another site is hidden until they allow that', async () => {
    await tab.goto(site.allowed);
    await shows(popup, 'a site that you have not allowed');
    expect(JSON.stringify(await read())).not.toContain('Rake');
    await press(popup, 'Allow this site');
    await expect.poll(async () => JSON.stringify(await read())).toContain('Rake');
  });

  test('the settings take effect at once', async () => {
    const options = await own.open('options.html#approvals');
    await press(options, 'Read only');
    await shows(popup, 'Read only');
    expect(await agent.act('ui.activate', RAKE)).toMatchObject(failed('action_unsupported'));
    await press(options, 'Ask for every change');
    await press(options, `Let “${new URL((await relay.door()).baseUrl).host}” approve`);
    await press(options, 'Hand over approval');
    await shows(popup, 'approve their own');
    expect(await agent.act('ui.activate', RAKE)).toMatchObject({
      ...SUCCEEDED,
      asked: [{ risk: { tags: ['change'] } }],
    });
    await options.close();
  });

  // Chrome has no way to withhold it, or to grant it, but in its own windows.
  test.runIf(name === 'firefox')('withheld access to sites is restored from the popup', async () => {
    await popup.evaluate(`browser.permissions.remove({ origins: ['<all_urls>'] })`);
    await press(popup, 'Restore access');
    await expect.poll(() => textOf(popup)).not.toContain('withheld');
  });

  test('the audit log has kept the decisions, and exports them', async () => {
    const options = await own.open('options.html#audit');
    await press(options, 'Export all');
    const downloads = join(own.folder, 'downloads');
    const exported = async () => {
      const [file] = (await readdir(downloads)).filter((each) => each.endsWith('.jsonl'));
      return (await readFile(join(downloads, file), 'utf8'))
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line));
    };
    const deletion = (decision) =>
      expect.objectContaining({
        format: 1,
        agent: 'Gardener',
        target: expect.objectContaining({ name: 'Delete' }),
        decision,
      });
    await expect.poll(exported, PATIENTLY).toEqual(expect.arrayContaining([deletion('denied'), deletion('approved')]));
    await options.close();
  });

  test('revoked at the relay, the browser says so and pairs again', async () => {
    await relay.run('unpair');
    await shows(popup, 'no longer knows this browser');
    expect(await read().catch(() => ({}))).not.toHaveProperty('graph');
    await press(popup, 'Remove the pairing');
    const { code, address } = await relay.code();
    await pair(popup, { code, address });
    agent.hangUp();
    agent = await Agent.connect(await relay.door());
    await expect.poll(read).toHaveProperty('graph');
  });

  test('revoked in the settings, agents lose the tab and the relay forgets the browser', async () => {
    const options = await own.open('options.html');
    await press(options, 'Revoke');
    await press(options, 'Revoke access');
    await shows(popup, 'Not paired');
    await expect.poll(() => read().catch(() => ({}))).not.toHaveProperty('graph');
    await expect.poll(() => relay.run('doctor').catch(({ stdout }) => stdout)).toContain('No browser is paired');
  });
});
