import { describe, expect, test } from 'vitest';
import { AuditLog } from '../../src/background/person/audit-log';
import { Settings } from '../../src/background/person/settings';
import { SiteRules } from '../../src/background/person/sites';
import { limits } from '../../src/protocol/limits';
import { typedSite } from '../../src/protocol/url';
import { MemoryStore } from '../support/memory-store';

const settingsIn = (store) => new Settings(store, store.items, 'Chrome', () => {});
const rulesOf = (settings, once) => new SiteRules(settings, new MemoryStore(), once, async () => {});

/** Format 1, as it is released. Every later version must open this whole. */
const FORMAT_1 = {
  format: 1,
  browserName: 'Work',
  strictness: 'every_change',
  sites: [
    { site: 'garden.example', rule: 'always' },
    { site: 'bank.example', rule: 'blocked' },
  ],
  controllers: [
    {
      kind: 'relay',
      id: 'a',
      name: 'Relay',
      baseUrl: 'http://127.0.0.1:1',
      token: 't',
      approves: false,
      pairingId: 'p',
      key: 'k',
    },
    {
      kind: 'remote',
      id: 'b',
      name: 'Office',
      baseUrl: 'https://office.example',
      token: 'u',
      approves: true,
      sessionPath: '/s',
      messagePathTemplate: '/s/{sessionId}/m',
      eventStreamPathTemplate: '/s/{sessionId}/e',
    },
  ],
};

describe('settings', () => {
  test('format 1 opens whole', () => {
    expect(settingsIn(new MemoryStore({ settings: FORMAT_1 })).current).toEqual(FORMAT_1);
  });

  test.each([{ ...FORMAT_1, format: 2 }, { ...FORMAT_1, strictness: 'lax' }, 'text', null])(
    'unreadable ones are kept and allow nothing: %#',
    async (value) => {
      const store = new MemoryStore({ settings: value });
      const settings = settingsIn(store);
      expect(settings.current).toMatchObject({ strictness: 'read_only', controllers: [] });
      expect(rulesOf(settings, ['garden.example']).allows('garden.example')).toBe(false);
      await expect(settings.change(() => ({ strictness: 'risky' }))).rejects.toThrow('unreadable_settings');
      expect(store.items).toEqual({ settings: value });

      await settings.reset();
      expect(settingsIn(store).isUnreadable).toBe(false);
      expect(Object.values(store.items)).toContainEqual(value);
    },
  );

  test('changes at the same time all hold, and one that is not stored does not', async () => {
    const store = new MemoryStore();
    const settings = settingsIn(store);
    const rules = rulesOf(settings);
    await Promise.all(['a.example', 'b.example'].map((site) => rules.set(site, 'always')));
    store.set = () => Promise.reject(new Error('Quota'));
    await expect(rules.set('c.example', 'always')).rejects.toThrow('storage_full');
    for (const each of [settings, settingsIn(store)]) expect(each.current.sites).toHaveLength(2);
  });
});

describe('sites', () => {
  test('a grant lifts no block, and only "always" outlasts the sharing', async () => {
    const rules = rulesOf(settingsIn(new MemoryStore({ settings: FORMAT_1 })));
    for (const site of ['bank.example', 'garden.example', 'shop.example']) await rules.allow(site, 'once');
    await rules.allow('bank.example', 'always');
    const allowed = () => rules.list().flatMap(({ site }) => (rules.allows(site) ? site : []));
    expect(allowed()).toEqual(['garden.example', 'shop.example']);
    await rules.forgetOnce();
    expect(allowed()).toEqual(['garden.example']);
  });

  test.each([
    'Example.com',
    '  example.com\r\n',
    'HTTPS://www.Example.com:8443/a?b#c',
    '*.example.com',
    'example.com.',
  ])('%j is example.com', (typed) => expect(typedSite(typed)).toBe('example.com'));

  test.each(['', 'two words', 'a.com, b.com', '*', 'ftp://example.com'])('%j is no site', (typed) =>
    expect(typedSite(typed)).toBeUndefined(),
  );
});

describe('the audit log', () => {
  const entry = (number) => ({
    time: String(number),
    actionId: 'ui.activate',
    decision: 'not_needed',
    status: 'succeeded',
  });
  async function logIn(store) {
    const log = new AuditLog(store);
    await log.load();
    return log;
  }

  test('it keeps the latest entries in order, through restarts', async () => {
    const store = new MemoryStore();
    let count = 0;
    for (const more of [3, 22, 1, 3000, 2600]) {
      const log = await logIn(store);
      for (let at = 0; at < more; at++) log.add(entry(count++));
      const kept = Math.min(count, limits.auditEntries);
      expect((await log.read()).map(({ time }) => Number(time))).toEqual(
        Array.from({ length: kept }, (_, at) => count - kept + at),
      );
    }
    expect(JSON.stringify(store.items).match(/actionId/g).length).toBeLessThan(limits.auditEntries + 50);
    expect((await logIn(store)).recent[0]).toEqual(entry(count - 1));
  });

  test('a page that cannot be read is reported and kept until the log is cleared', async () => {
    const store = new MemoryStore({ 0: { format: 1, entries: [entry(0)] }, 1: { format: 9 } });
    const log = await logIn(store);
    log.add(entry(1));
    expect(await log.read()).toEqual([entry(0), entry(1)]);
    expect([log.hasUnreadable, store.items[1]]).toEqual([true, { format: 9 }]);
    await log.clear();
    expect([await log.read(), store.items]).toEqual([[], {}]);
  });
});
