import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { freeName, named } from '../../src/home/browser-names';
import { configFile, readConfig } from '../../src/home/config';
import { ensureRelay, locateRelay } from '../../src/home/locate';
import { ownTokens } from '../../src/home/tokens';
import { NoRelayError } from '../../src/home/user-error';
import { testRelay } from '../support/fake-extension';
import { scratchHome } from '../support/own-relay';
import { check } from '../support/properties';

let home;

beforeEach(() => {
  home = scratchHome();
});

function saveConfig(content) {
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, 'config.json'), content);
}

describe('the config folder', () => {
  test.skipIf(process.platform === 'win32')('is readable by its user alone', () => {
    expect(ownTokens()).toEqual(ownTokens());
    configFile.update({ port: 4000 });
    const modes = ['.', ...readdirSync(home)].map((name) => (statSync(join(home, name)).mode & 0o777).toString(8));
    expect(modes).toEqual(['700', '600', '600']);
  });

  test.each([
    '\ufeff{\r\n  "format": 1,\r\n  "port": 4000,\r\n  "hosts": ["box"]\r\n}\r\n',
    '{ "port": " 4000", "hosts": "http://Box/" }',
    '// mine\n{ "format": 1, "port": 4000, "hosts": ["box",], }',
  ])('reads %j', (content) => {
    saveConfig(content);
    expect(readConfig()).toEqual({ port: 4000, hosts: ['box'] });
  });

  test.each([
    ['{\r\n  "format": 1\r\n  "port": 4000\r\n}', /config\.json.*line 3, column 3/],
    ['', /line 1, column 1/],
    ['[]', /one object/],
    ['{"port": 70000}', /"port" must be a number/],
    ['{"hosts": ["*"]}', /"hosts" must be/],
    ['{"format": null}', /"format" must be 1/],
    ['{"format": 2}', /Update uiap-bridge/],
    [Buffer.from('\ufeff{}', 'utf16le'), /saved as UTF-8/],
  ])('names the fault in %j, and leaves the file alone', (content, message) => {
    saveConfig(content);
    expect(readConfig).toThrow(message);
    expect(() => configFile.update({ port: 4000 })).toThrow(message);
    expect(readFileSync(join(home, 'config.json'))).toEqual(Buffer.from(content));
  });

  test('keeps the fields that it does not know', () => {
    saveConfig('{"note": "mine"}');
    configFile.update({ port: 4000 });
    expect(JSON.parse(readFileSync(configFile.path, 'utf8'))).toEqual({ format: 1, note: 'mine', port: 4000 });
  });
});

describe('locating the relay', () => {
  test.each([
    ['127.0.0.1:4000', 'http://127.0.0.1:4000'],
    [' "HTTP://Host.Docker.Internal:4000/"\r', 'http://host.docker.internal:4000'],
    ['4000', 'http://127.0.0.1:4000'],
    ['https://box.example/relay/', 'https://box.example/relay'],
  ])('UIAP_BRIDGE_URL=%j', async (typed, baseUrl) => {
    vi.stubEnv('UIAP_BRIDGE_URL', typed);
    await expect(locateRelay()).rejects.toThrow('UIAP_BRIDGE_TOKEN is not');
    vi.stubEnv('UIAP_BRIDGE_TOKEN', 'Bearer abc\n');
    expect(await ensureRelay()).toEqual({ baseUrl, token: 'abc' });
  });

  test('a stranger on the port is named, and gets no token', async () => {
    const heard = [];
    const stranger = createServer((request, response) =>
      response.end(String(heard.push(request.url, request.headers))),
    );
    onTestFinished(() => void stranger.close());
    await once(stranger.listen(0, '127.0.0.1'), 'listening');
    configFile.update({ port: stranger.address().port });
    await expect(ensureRelay()).rejects.toThrow(/taken by another program.*serve --port/);
    expect(heard).toHaveLength(2);
    for (const token of Object.values(ownTokens())) expect(JSON.stringify(heard)).not.toContain(token);
  });

  test("someone else's relay is not taken for ours", async () => {
    const other = await testRelay();
    configFile.update({ port: other.port });
    await expect(locateRelay()).rejects.toThrow('another config folder');
    await other.close();
    await expect(locateRelay()).rejects.toThrow(NoRelayError);
  });
});

describe("browsers' names", () => {
  const browsers = ['Chrome', 'Chrome 2', 'Büro-Laptop', 'Firefox at work', 'Firefox at home'].map((name) => ({
    name,
  }));

  test.each([
    [' CHROME ', ['Chrome']],
    ['chrome2', ['Chrome 2']],
    ['buro laptop', ['Büro-Laptop']],
    ['work', ['Firefox at work']],
    ['firefox', ['Firefox at work', 'Firefox at home']],
    ['fox', []],
  ])('%j means %j', (typed, meant) => {
    expect(named(browsers, typed).map(({ name }) => name)).toEqual(meant);
  });

  test('whatever they ask for, each gets a printable name that means it alone', () => {
    const unit = fc.constantFrom(...'aA é-2\u001b\u009b\u202e\n🌱', '\ud800', 'x'.repeat(59));
    const property = fc.property(fc.array(fc.string({ unit, maxLength: 4 })), (wanted) => {
      const all = [];
      for (const each of wanted) all.push({ name: freeName(each, all) });
      for (const browser of all) {
        expect(browser.name).toMatch(/^[^\p{Cc}\p{Cs}\u202e]{1,60}$/u);
        expect(named(all, browser.name)).toEqual([browser]);
      }
    });
    check(property);
  });
});
