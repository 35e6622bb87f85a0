// What the person's settings and holds do to a real tab. The pages that set them have tests of their own.
import { PNG } from 'pngjs';
import { afterEach, expect } from 'vitest';
import { role } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { cancelled, failed, SUCCEEDED } from '../support/outcomes';
import { command } from '../support/popup';
import { IS_HOOKED } from '../support/site';

const PAGE = `<button onclick="done('Sow')">Sow</button><button onclick="done('Delete bed')">Delete bed</button>`;
const POLICY = { ...failed('action_unsupported'), error: { detail: { reason: 'policy' } } };

const pageAt = async ({ browser }, origin) => (await browser.pages()).find((page) => page.url().startsWith(origin));

inEachBrowser({ popup: true, approvals: 'user' }, (test) => {
  let undo = [];
  afterEach(async () => {
    for (const each of undo) await each();
    undo = [];
  });

  test('strictness asks for every change, or allows none', async ({ agent, popup, visit, reported }) => {
    await visit(PAGE);
    undo.push(() => command(popup, 'setStrictness', { strictness: 'risky' }));
    await command(popup, 'setStrictness', { strictness: 'every_change' });
    const asked = await agent.act('ui.activate', role('button', 'Sow'), null, { answer: 'deny' });
    expect(asked.asked).toMatchObject([{ risk: { tags: ['change'] }, grantor: 'person' }]);

    const handle = await agent.start('ui.activate', role('button', 'Sow'));
    const { confirmationId } = await agent.event('action.confirmation.request', handle);
    await command(popup, 'setStrictness', { strictness: 'read_only' });
    await command(popup, 'answer', { id: confirmationId, agreed: true });
    expect(await agent.result(handle)).toMatchObject(POLICY);
    expect(await agent.act('nav.navigate', null, { history: 'reload' })).toMatchObject(POLICY);
    expect(await agent.act('ui.read')).toMatchObject({ status: 'succeeded', asked: [] });
    await reported([]);
  });

  test('a blocked site is closed at once, as a frame, a page and a destination', async ({
    agent,
    popup,
    site,
    visit,
  }) => {
    await visit(`${PAGE}<iframe src="${site.allowed}/inner"></iframe>`, { '/inner': '<p>Tulip</p>' });
    const text = async () => JSON.stringify((await agent.graph()).elements);
    await expect.poll(text).toContain('Tulip');
    for (const each of [site.allowed, site.home])
      undo.push(() => command(popup, 'setSite', { site: each, rule: 'always' }));

    await command(popup, 'setSite', { site: ` ${site.allowed.toUpperCase()}/a `, rule: 'blocked' });
    expect(await text()).not.toContain('Tulip');
    expect(await agent.act('nav.navigate', null, { url: site.allowed })).toMatchObject(POLICY);

    const handle = await agent.start('ui.activate', role('button', 'Delete bed'));
    await agent.event('action.confirmation.request', handle);
    const { state } = await command(popup, 'setSite', { site: site.home, rule: 'blocked' });
    expect(state).toMatchObject({ prompts: [], sharedTabs: [{ isAllowed: false }] });
    expect(await agent.result(handle)).toMatchObject({ sideEffectState: 'none' });
    expect(await text()).toBe('[]');
    expect((await command(popup, 'share', { rule: 'once' })).refusal).toBe('blocked_site');

    await undo.pop()();
    expect(await agent.act('ui.activate', role('button', 'Sow'))).toMatchObject(SUCCEEDED);
  });

  test('a request shows as a badge and a notification until it is answered', async ({ agent, popup, visit }) => {
    await visit(PAGE);
    const badge = () => popup.evaluate('chrome.action.getBadgeText({})');
    const shown = () => popup.evaluate('chrome.notifications.getAll().then(Object.keys)');
    // With no screen to show it on, Firefox closes a notification at once.
    await popup.evaluate(
      'window.closedIds = []; chrome.notifications.onClosed.addListener((id) => closedIds.push(id))',
    );
    const handle = await agent.start('ui.activate', role('button', 'Delete bed'));
    const { confirmationId } = await agent.event('action.confirmation.request', handle);
    await expect
      .poll(async () => [...(await shown()), ...(await popup.evaluate('closedIds'))])
      .toContain(confirmationId);
    expect(await badge()).toBe('1');
    await command(popup, 'answer', { id: confirmationId, agreed: false });
    await expect.poll(shown).toEqual([]);
    expect(await badge()).toBe('on');
  });

  test("the person's reload is no effect of a click, but the page's own is", async ({
    agent,
    popup,
    visit,
    reported,
  }) => {
    await visit(`<button onclick="report('Sow')">Sow</button>
      <button onclick="setTimeout(() => location.reload(), 50)">Refresh</button>`);
    const [{ tabId }] = (await command(popup, 'readAudit')).state.sharedTabs;
    const handle = await agent.start('ui.activate', role('button', 'Sow'));
    await reported(['Sow']);
    await popup.evaluate(`chrome.tabs.reload(${tabId})`);
    expect(await agent.result(handle)).toMatchObject(failed('verification_failed', 'unknown'));
    expect(await agent.act('ui.activate', role('button', 'Refresh'))).toMatchObject(SUCCEEDED);
  });

  test("the person's Back button is no effect of a click, but the page's own step back is", async ({
    agent,
    popup,
    visit,
    reported,
  }) => {
    for (let page = 0; page < 3; page++)
      await visit(`<button onclick="report('Sow')">Sow</button>
        <button onclick="setTimeout(() => history.back(), 50)">Earlier</button>`);
    const [{ tabId }] = (await command(popup, 'readAudit')).state.sharedTabs;
    const handle = await agent.start('ui.activate', role('button', 'Sow'));
    await reported(['Sow']);
    // Chrome's own button skips the pages that the person has never touched, so a content script stands in for it.
    await popup.evaluate(`chrome.scripting.executeScript({ target: { tabId: ${tabId} }, func: () => history.back() })`);
    expect(await agent.result(handle)).toMatchObject(failed('verification_failed', 'unknown'));
    expect(await agent.act('ui.activate', role('button', 'Earlier'))).toMatchObject(SUCCEEDED);
  });

  test('a hold covers the tabs that were opened, and lifts none of their own', async ({ agent, popup, visit }) => {
    await visit(PAGE);
    const { tabId: opened } = (await agent.act('x.tabs.open', null, { url: '/' })).returnValue;
    const [{ tabId }] = (await command(popup, 'readAudit')).state.sharedTabs;
    const holds = async (params) =>
      (await command(popup, 'hold', params)).state.sharedTabs.map(({ hold }) => hold ?? 'free');
    expect(await holds({ tabId, hold: 'paused' })).toEqual(['paused', 'paused']);
    await holds({ tabId: opened, hold: 'taken_over' });
    expect(await holds({ tabId })).toEqual(['free', 'taken_over']);
    await holds({ tabId: opened, hold: 'paused' });
    expect(await agent.act('x.tabs.close', null, { tabId: opened })).toMatchObject(cancelled('paused'));
    await holds({ tabId: opened });
    expect(await agent.act('x.tabs.close', null, { tabId: opened })).toMatchObject({ status: 'succeeded' });
  });

  test('the page shows that it is shared, and is left as it was after Stop', async ({
    agent,
    bridge,
    popup,
    site,
    visit,
  }) => {
    await visit(PAGE);
    const page = await pageAt(bridge, site.home);
    async function markerColour() {
      const { data, width } = PNG.sync.read(Buffer.from(await page.screenshot()));
      return Buffer.from(data.subarray(4 * (width + (width >> 1)))).toString('hex', 0, 3);
    }
    await expect.poll(markerColour).toBe('1d4ed8');
    const [{ tabId }] = (await command(popup, 'readAudit')).state.sharedTabs;
    await command(popup, 'hold', { tabId, hold: 'paused' });
    await expect.poll(markerColour).toBe('92400e');
    const waiting = await agent.start('ui.activate', role('button', 'Sow'));
    expect(await page.evaluate(IS_HOOKED)).toBe(true);
    const unshared = await bridge.browser.newPage();
    await unshared.goto(site.allowed);
    await expect.poll(() => unshared.evaluate(IS_HOOKED), { timeout: 15_000 }).toBe(false);
    await unshared.close();

    await command(popup, 'stop', { tabId });

    expect(await agent.result(waiting)).toMatchObject(cancelled('stopped'));
    await expect.poll(markerColour).toBe('ffffff');
    await expect.poll(() => page.evaluate(IS_HOOKED)).toBe(false);
    await command(popup, 'share', { tabId, rule: 'once' });
    expect(await agent.act('ui.activate', role('button', 'Sow'))).toMatchObject(SUCCEEDED);
    expect(await page.evaluate(IS_HOOKED)).toBe(true);
  });
});
