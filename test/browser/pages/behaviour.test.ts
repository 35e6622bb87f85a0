import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { testedBrowsers } from '../../support/browsers';
import { aim, fill, press, textOf } from '../../support/popup';
import { openStage } from '../../support/stage';
import {
  confirmation,
  entries,
  entry,
  FRESH,
  HOSTILE,
  handoff,
  PAIRED,
  RELAY,
  SHARING,
  TAB,
  TO_NEW_SITE,
  waiting,
} from './states';

const APPROVE = `document.querySelector('.guarded button')`;
/** Each runs in the same turn as the click that follows, so no machine is too slow for these tests. */
const DISTURBANCES = {
  'another request takes its place': `stage.tell(${JSON.stringify(waiting(confirmation('b')))})`,
  'the window gets the focus': `dispatchEvent(new Event('focus'))`,
  'the window comes into view': `document.dispatchEvent(new Event('visibilitychange'))`,
  'it moves': `document.body.style.paddingTop = '10px'`,
  'a key is held down': `${APPROVE}.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', repeat: true, bubbles: true }))`,
};

describe.each(testedBrowsers)('%s', (browser) => {
  let stage, page;
  beforeAll(async () => {
    stage = await openStage(browser);
    page = stage.page;
  });
  afterAll(() => stage?.close());

  const show = (page, state, more) => stage.show({ page, state, ...more });
  const shows = (text) => expect.poll(() => textOf(page)).toContain(text);
  const sent = (...commands) => expect.poll(stage.sent).toEqual(commands);
  const focused = (property) => page.evaluate(`document.activeElement.${property}`);

  test.for(Object.keys(DISTURBANCES))('Approve takes no click right after %s', async (disturbance) => {
    await show('popup.html', waiting(confirmation('a')));
    await aim(page, 'Approve');
    await page.evaluate(`${DISTURBANCES[disturbance]}; ${APPROVE}.click()`);
    await shows('Too soon');
    await sent();
    await press(page, 'Approve');
    await sent(['answer', expect.objectContaining({ agreed: true })]);
  });

  test('a press that began too soon does not count, however long it is held', async () => {
    await show('popup.html', waiting(confirmation('a')));
    const point = await aim(page, 'Approve');
    await page.evaluate(`addEventListener('pointerdown', () => dispatchEvent(new Event('focus')), true)`);
    await page.mouse.move(...point);
    await page.mouse.down();
    await aim(page, 'Approve');
    await page.mouse.up();
    await shows('Too soon');
    await sent();
  });

  test('by keyboard, a new request takes the focus but no stray key, and Enter in the field denies', async () => {
    await show('popup.html', waiting(confirmation('a')));
    await aim(page, 'Approve');
    await page.keyboard.press('Enter');
    await sent();
    for (const key of ['Tab', 'Tab', 'Tab', 'n', 'o', 'Enter']) await page.keyboard.press(key);
    await sent(['answer', { id: 'a', agreed: false, reason: 'no' }]);

    await stage.tell(waiting(confirmation('b')));
    expect(await focused('className')).toContain('card');
    for (let stop = 0; stop < 5; stop++) await page.keyboard.press('Tab');
    await aim(page, 'Approve');
    await page.keyboard.press('Enter');
    expect((await stage.sent()).at(-1)).toEqual(['answer', { id: 'b', agreed: true, always: false }]);
    await stage.tell(SHARING);
    await expect.poll(() => focused('tagName')).toBe('MAIN');
  });

  test('in a queue, the buttons answer the request that is shown, and a tick is not carried over', async () => {
    const [first, second, third] = [confirmation('a', TO_NEW_SITE), handoff('b'), confirmation('c', TO_NEW_SITE)];
    await show('popup.html', waiting(first, second, third));
    await press(page, 'Always allow the new site');
    await press(page, 'Approve');
    await press(page, 'Previous request');
    await stage.tell(waiting(second, third));
    await shows('Request 2 of 2');
    await press(page, 'Show me');
    await press(page, 'Approve');
    await sent(
      ['answer', { id: 'a', agreed: true, always: true }],
      ['show', { tabId: 1, promptId: 'c' }],
      ['answer', { id: 'c', agreed: true, always: false }],
    );
  });

  test('hostile text stays boxed, short and plain', async () => {
    await show('popup.html', waiting(confirmation('a', { agent: HOSTILE, preview: { target: { name: HOSTILE } } })));
    const text = await textOf(page);
    expect(text).not.toMatch(/\u202e|W{100}/);
    expect(text).toContain('<img src=x>');
    await page.evaluate(`for (const box of document.querySelectorAll('q')) box.remove()`);
    expect(await textOf(page)).not.toContain('is safe');
  });

  test('Share sends the rule, and takes no second half of a double click', async () => {
    await show('popup.html', PAIRED);
    await page.mouse.click(...(await aim(page, 'Share this tab')), { count: 2 });
    await press(page, 'Always allow this site');
    await press(page, 'Share this tab');
    await sent(['share', { tabId: 1, rule: 'once' }], ['share', { tabId: 1, rule: 'always' }]);
  });

  test('a tab that has moved offers to allow its site, unless that is blocked', async () => {
    const moved = { ...SHARING, sharedTabs: [{ ...TAB, isAllowed: false }] };
    await show('popup.html', moved);
    await press(page, 'Allow this site');
    await sent(['setSite', { site: TAB.origin, rule: 'once' }]);
    await stage.tell({ ...moved, sites: [{ site: 'example.com', rule: 'blocked' }] });
    expect(await textOf(page)).not.toContain('Allow this site');
  });

  test('withheld access and unreadable settings each have their way out', async () => {
    await show('popup.html', { ...FRESH, hasHostAccess: false, unreadable: ['settings'] });
    await press(page, 'Restore access');
    await press(page, 'Reset the settings');
    await sent(['permissions.request', { origins: ['<all_urls>'] }], ['resetSettings', null]);
  });

  test('what was typed outlasts a refusal and a restart of the background', async () => {
    await show('welcome.html', FRESH, { replies: { pair: { refusal: 'unreachable' } } });
    await fill(page, 'Relay address (optional)', ':4000');
    await fill(page, 'Pairing code', 'abcd efgh');
    await stage.restartBackground();
    await page.waitForFunction('stage.isConnected()');
    await page.keyboard.press('Enter');
    await shows('No relay answers');
    await sent(['pair', { code: 'abcd efgh', address: ':4000' }]);
    expect([await focused('value'), await focused('ariaInvalid')]).toEqual([':4000', 'true']);
  });

  test('the guide ticks its steps off', async () => {
    await show('welcome.html', FRESH);
    await shows('0 of 5');
    await stage.tell(PAIRED);
    await shows('2 of 5');
    await stage.tell(SHARING);
    await shows('4 of 5');
  });

  test('approval is handed over only after the warning, and taken back at once', async () => {
    const label = `Let “${RELAY.name}” approve`;
    const isTicked = () => page.evaluate(`document.querySelector('[type=checkbox]').checked`);
    await show('options.html#approvals', PAIRED);
    await press(page, label);
    await shows('This covers all of its agents');
    await page.keyboard.press('Enter');
    await expect.poll(() => page.evaluate(`document.querySelector('dialog') === null`)).toBe(true);
    expect(await isTicked()).toBe(false);
    await press(page, label);
    await press(page, 'Hand over approval');
    await stage.tell({ ...PAIRED, controllers: [{ ...RELAY, approves: true }] });
    expect(await isTicked()).toBe(true);
    await press(page, label);
    await sent(
      ['setApproves', { controllerId: RELAY.id, approves: true }],
      ['setApproves', { controllerId: RELAY.id, approves: false }],
    );
  });

  test('a choice that could not be stored is not shown as made', async () => {
    await show('options.html#approvals', PAIRED, { replies: { setStrictness: { refusal: 'storage_full' } } });
    await press(page, 'Read only');
    await shows('could not store');
    await sent(['setStrictness', { strictness: 'read_only' }]);
    expect(await page.evaluate(`document.querySelector('[type=radio]').checked`)).toBe(true);
  });

  test('a log of 5,000 entries is paged, searched and cleared', async () => {
    const value = [entry(1, { agent: 'Needle' }), ...entries(4999)];
    await show('options.html#audit', PAIRED, { replies: { readAudit: { value } } });
    await press(page, 'Older entries');
    await shows('51–100 of 5,000');
    await fill(page, 'Search the log', ' REMINDER needle');
    await shows('1–1 of 1');
    await press(page, 'Clear');
    await sent(['readAudit', null]);
    await press(page, 'Delete all entries');
    await sent(['readAudit', null], ['clearAudit', null]);
  });
});
