import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { byRole, SessionLostError } from '../../src/client';
import { cacheable } from '../soak/job-site';
import { Rig } from '../soak/rig/rig';
import { block, crash, discard, freeze, hide, leaveAndReturn } from '../soak/rig/tab-faults';
import { until } from '../soak/rig/until';
import { testedBrowsers } from '../support/browsers';
import { cancelled, failed, SUCCEEDED } from '../support/outcomes';
import { textOf } from '../support/popup';
import { startSite } from '../support/site';

const BED = ['Sow', 'Water', 'Delete bed'].map((name) => `<button onclick="done('${name}')">${name}</button>`).join('');
const PAGES = { '/': cacheable(BED), '/away': cacheable('<h1>Away</h1>'), '/framed': '<iframe src="/"></iframe>' };
const UNTIL_HARVEST = { verification: { signals: [{ kind: 'text.visible', text: 'Harvest' }], timeoutMs: 50_000 } };
const SLOWLY = { timeout: 20_000 };

describe.each(testedBrowsers)('%s', (browser) => {
  let site;
  let rig;
  let client;
  let tabId;

  const press = (name, more = {}, options = {}) =>
    client.act({ actionId: 'ui.activate', target: byRole('button', name), ...more }, options);
  const load = (url) => client.act({ actionId: 'nav.navigate', args: { url } });
  const reported = (expected) => expect.poll(site.reports, SLOWLY).toEqual(expected);
  const harvest = () => rig.person.inPage(tabId, `document.body.append('Harvest')`);

  /** An action that has had its effect, and waits for more. */
  async function sowing(more = {}) {
    const result = press('Sow', { ...UNTIL_HARVEST, ...more }).catch((error) => error);
    await reported(['Sow']);
    return { result };
  }

  /** An action that waits for the person. */
  async function deleting(more = {}) {
    let result;
    const { confirmationId: id, error } = await new Promise((resolve) => {
      result = press('Delete bed', more, { onConfirmation: resolve }).catch((error) => error);
      result.then(resolve);
    });
    expect(id, error?.message).toBeDefined();
    return { result, approve: () => rig.person.command('answer', { id, agreed: true }) };
  }

  /** Whatever was still to land would have come before this. */
  async function worksAgainAfter(earlier) {
    const result = await press('Water', { timeoutMs: 20_000 });
    expect(result, result.error?.message).toMatchObject(SUCCEEDED);
    await reported([...earlier, 'Water']);
  }

  beforeAll(async () => {
    site = await startSite();
    rig = await Rig.start(browser);
  });

  afterAll(async () => {
    await rig?.close();
    site?.close();
  });

  beforeEach(async () => {
    site.serve(PAGES);
    tabId = await rig.person.share(site.home);
    client = await rig.connect();
  });

  afterEach(async () => {
    await client.close();
    const tabs = await rig.person.call('tabs.query', { url: 'http://*/*' });
    await rig.person.call(
      'tabs.remove',
      tabs.map(({ id }) => id),
    );
  });

  test('an approval does not outlast its page, which works again out of the back/forward cache', async () => {
    const { result, approve } = await deleting();
    expect(await leaveAndReturn(rig, tabId, `${site.home}/away`)).toBe(true);
    await approve();
    expect(await result).toMatchObject(failed('stale_target'));
    await worksAgainAfter([]);
  });

  test('an approval does not outlast its frame', async () => {
    await load('/framed');
    const { result, approve } = await deleting();
    await rig.person.inPage(tabId, `document.body.innerHTML = '<iframe src="/"></iframe>'`);
    await approve();
    expect(await result).toMatchObject(failed('stale_target'));
    await worksAgainAfter([]);
  });

  test('a frame that was entered while it was blank is read anew when its page comes', async () => {
    let arrive;
    const arrival = new Promise((resolve) => {
      arrive = resolve;
    });
    site.serve({ '/': () => arrival.then(() => BED), '/framed': PAGES['/framed'] });
    await load('/framed');
    await client.graph();
    arrive();
    await worksAgainAfter([]);
  });

  test('a page that blocks past the deadline does not get the input late', async () => {
    const { result, approve } = await deleting({ timeoutMs: 3000 });
    await block(rig, tabId, 4000);
    await approve();
    expect(await result).not.toMatchObject(SUCCEEDED);
    await worksAgainAfter([]);
  });

  test('a frozen tab holds up no other, and works once it thaws', async () => {
    await client.graph();
    await rig.person.share(site.allowed);
    const other = await rig.connect();
    const thaw = await freeze(rig, tabId);
    try {
      const stuck = client.act({ actionId: 'x.wait', ...UNTIL_HARVEST, timeoutMs: 3000 });
      expect(await other.act({ actionId: 'ui.activate', target: byRole('button', 'Sow') })).toMatchObject(SUCCEEDED);
      expect(await stuck).toMatchObject({ status: 'failed', sideEffectState: 'none' });
    } finally {
      await thaw();
      await other.close();
    }
    await worksAgainAfter(['Sow']);
  });

  test.for([
    ['crashes', crash, /crashed/],
    ['crashes behind another', (rig, tabId) => hide(rig).then(() => crash(rig, tabId)), /crashed/],
  ])('a tab that %s says so, and stays shared', async ([, befall, cause]) => {
    const { result } = await sowing();
    await befall(rig, tabId);
    expect(await result).toMatchObject({ sideEffectState: 'unknown' });
    const next = await press('Water');
    expect(next).toMatchObject({ status: 'failed', sideEffectState: 'none' });
    expect(next.error.message).toMatch(cause);
    expect(await load(site.home)).toMatchObject(SUCCEEDED);
    await worksAgainAfter(['Sow']);
  });

  test('a tab that is discarded stays shared, and can be worked in once it has loaded again', async () => {
    const { result } = await sowing();
    const newId = await discard(rig, tabId);
    expect(await result).toMatchObject({ sideEffectState: 'unknown' });
    // Not by the agent: the browser may load it again too.
    await rig.person.call('tabs.update', newId, { url: site.home });
    await until('the page', async () => (await client.graph()).elements.length > 0);
    await worksAgainAfter(['Sow']);
  });

  test('a shared page starts a background that was ended, with no event of the browser', async () => {
    await rig.person.call('alarms.clearAll');
    await rig.killBackground({ wake: false });
    await worksAgainAfter([]);
  });

  test('a tab that is closed ends its actions, each with what is known of it', async () => {
    const { result } = await sowing();
    const queued = await new Promise((resolve) => {
      const result = press('Water', {}, { onAccepted: () => resolve({ result }) });
    });
    await rig.person.call('tabs.remove', tabId);
    expect(await result).toMatchObject({ ...cancelled('closed'), sideEffectState: 'unknown' });
    expect(await queued.result).toMatchObject({ ...cancelled('closed'), sideEffectState: 'none' });
  });

  test('an action outlasts the relay and a sleep, and the popup tells the truth meanwhile', async () => {
    const popup = await rig.own.open('popup.html');
    await expect.poll(() => textOf(popup), SLOWLY).toContain('Connected');
    const { result } = await sowing();
    await rig.sleep(1000);
    await rig.relay.kill();
    await expect.poll(() => textOf(popup), SLOWLY).not.toContain('Connected');
    await harvest();
    await until('the result', async () => (await rig.person.state()).running.length === 0);
    expect(await textOf(popup)).not.toContain('Connected');
    await rig.relay.start();
    expect(await result).toMatchObject(SUCCEEDED);
    await expect.poll(() => textOf(popup), SLOWLY).toContain('Connected');
    await popup.close();
    await worksAgainAfter(['Sow']);
  });

  test('full storage refuses an action, and takes it once there is room', async () => {
    await client.graph();
    const isFull = await rig.person.evaluate(`(async () => {
      for (let size = 2 ** 24, count = 0; size >= 1; size /= 2)
        await chrome.storage.session.set({ ['ballast' + count++]: 'x'.repeat(size) }).catch(() => {});
      return chrome.storage.session.set({ ballast: 'x'.repeat(500) }).then(() => false, () => true);
    })()`);
    const refused = await press('Sow');
    await rig.person.evaluate(`chrome.storage.session.get(null).then((stored) =>
      chrome.storage.session.remove(Object.keys(stored).filter((key) => key.startsWith('ballast'))))`);
    expect(isFull).toBe(true);
    expect(refused).toMatchObject(failed('internal_runtime_error'));
    expect(refused.error.detail.reason).toBe('storage_full');
    await worksAgainAfter([]);
  });

  test.for([
    ['a restart of the browser', () => rig.restartBrowser({ kill: true })],
    ['an update', () => rig.updateExtension()],
  ])('%s keeps the pairing, the settings and the keys, and ends the rest', async ([name, befall]) => {
    await rig.person.command('setBrowserName', { name });
    const key = { idempotencyKey: name };
    const dispatched = await sowing(key);
    const first = { client, tabId };
    await rig.person.share(site.allowed);
    client = await rig.connect();
    const asking = await deleting();

    await befall();

    for (const { result } of [dispatched, asking]) expect(await result).toBeInstanceOf(SessionLostError);
    first.client.detach();
    expect(await rig.person.state()).toMatchObject({
      controllers: [{ state: 'connected' }],
      browserName: name,
      sharedTabs: [],
      prompts: [],
    });
    await rig.person.share(site.home);
    await asking.approve();
    expect(await press('Sow', { ...UNTIL_HARVEST, ...key })).toMatchObject(failed('unsafe_retry_refused', 'unknown'));
    await worksAgainAfter(['Sow']);
  });

  test('what an update leaves in a page is inert, and the page can be shared again', async () => {
    const page = await rig.own.visit(`${site.home}/?kept`);
    page.on('dialog', (dialog) => dialog.accept());
    [{ id: tabId }] = await rig.person.call('tabs.query', { url: 'http://*/?kept' });
    await rig.person.command('share', { tabId, rule: 'always' });
    // A dialog is always the person's while their gesture lasts, and Puppeteer's calls count as one.
    const ask = () =>
      rig.person.inPage(
        tabId,
        `const ask = () => (navigator.userActivation.isActive ? setTimeout(ask, 100) : report(confirm('Go on?')));
        setTimeout(ask);`,
      );
    await client.graph();
    await ask();
    await reported([false]);

    await rig.updateExtension();

    await rig.person.call('tabs.update', tabId, { active: true });
    await ask();
    await reported([false, true]);
    expect(await rig.person.inPage(tabId, `return getComputedStyle(document.documentElement, '::after').content`)).toBe(
      'none',
    );
    await rig.person.command('share', { tabId, rule: 'always' });
    await client.graph();
    await worksAgainAfter([false, true]);
  });
});
