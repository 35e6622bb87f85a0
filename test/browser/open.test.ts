import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { openBridge } from '../../src/cli/open-bridge';
import { Agent } from '../support/agent';
import { testedBrowsers } from '../support/browsers';
import { startSite } from '../support/site';

let site, folder, temporary;

beforeEach(async () => {
  site = await startSite();
  site.serve({ '/': '<h1>Start</h1>' });
  folder = mkdtempSync(join(tmpdir(), 'open-'));
  temporary = join(folder, 't');
  mkdirSync(temporary);
  vi.stubEnv('TMPDIR', temporary);
});

afterEach(() => {
  vi.unstubAllEnvs();
  site.close();
  rmSync(folder, { recursive: true });
});

function open(...args) {
  const child = spawn(process.execPath, ['dist/cli/main.js', 'open', '--headless', '--json', ...args]);
  onTestFinished(() => void child.kill());
  return { child, exited: once(child, 'exit') };
}

/** The processes that were started with a path in the temporary folder. */
function survivors() {
  const commandOf = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
    } catch {
      return '';
    }
  };
  return readdirSync('/proc')
    .map(commandOf)
    .filter((command) => command.includes(temporary));
}

test.each([
  [/is not an http or https address/, () => ['file:///notes.txt']],
  [/--allow-site: "a b" is not a site/, () => [site.home, '--allow-site', 'a b']],
  [/from 0 to 65535/, () => [site.home, '--port', '70000'], 2],
  [/chrome, firefox/, () => [site.home, '--browser', 'lynx'], 2],
  [/not an executable file/, () => [site.home, '--browser-path', join(folder, 'none')]],
  [/did not start/, () => [site.home, '--browser-path', process.execPath]],
  [/Port \d+ is taken/, () => [site.home, '--browser', testedBrowsers[0], '--port', new URL(site.home).port]],
])('it fails in one line: %s', async (message, args, code = 1) => {
  const { child, exited } = open(...args());
  const complaint = await text(child.stderr);
  expect(complaint).toMatch(/^error: .*\n$/);
  expect(complaint).toMatch(message);
  expect(await exited).toEqual([code, null]);
  expect(readdirSync(temporary)).toEqual([]);
});

test('a missing build says how to make one', async () => {
  await expect(openBridge({ url: site.home, extensionDir: folder })).rejects.toThrow('npm run build');
});

describe.each(testedBrowsers)('%s', (browser) => {
  test('it prints its address once the tab is shared, and SIGTERM leaves nothing', async () => {
    const { child, exited } = open(site.home.replace('http://', ''), '--browser', browser);
    const [line] = await once(createInterface({ input: child.stdout }), 'line');
    const agent = await Agent.connect(JSON.parse(line));
    expect((await agent.graph()).route.url).toBe(`${site.home}/`);
    child.kill('SIGTERM');
    expect(await exited).toEqual([0, null]);
    expect(readdirSync(temporary)).toEqual([]);
  });

  test('SIGINT while it starts leaves nothing', async () => {
    const { child, exited } = open(site.home, '--browser', browser);
    await vi.waitUntil(
      () => readdirSync(temporary).some((name) => readdirSync(join(temporary, name)).includes('profile')),
      30_000,
    );
    child.kill('SIGINT');
    expect(await exited).toEqual([0, null]);
    expect(readdirSync(temporary)).toEqual([]);
  });

  test.runIf(process.platform === 'linux').each(['starts', 'runs'])(
    'SIGKILL while it %s leaves no browser and no profile',
    async (stage) => {
      const { child } = open(site.home, '--browser', browser);
      if (stage === 'runs') await once(child.stdout, 'data');
      await vi.waitUntil(() => survivors().some((command) => command.includes('profile')), 30_000);
      child.kill('SIGKILL');
      await expect.poll(() => [survivors(), readdirSync(temporary)], { timeout: 20_000 }).toEqual([[], []]);
    },
  );

  test("the page has a person's window, and closing the browser ends the bridge", async () => {
    site.serve({
      '/': `<script>setInterval(() => document.hasFocus() && report([innerWidth, !!open('/none')]), 100)</script>`,
    });
    const bridge = await openBridge({ url: site.home, browser, headless: true });
    onTestFinished(bridge.close);
    await expect.poll(() => site.reports()[0]).toEqual([1280, false]);
    await bridge.browser.close();
    await bridge.closed;
    await expect(fetch(bridge.baseUrl)).rejects.toThrow();
    expect(readdirSync(temporary)).toEqual([]);
  });

  test('a page that is never shared is an error', async () => {
    const extensionDir = join(folder, 'idle');
    mkdirSync(extensionDir);
    writeFileSync(join(extensionDir, 'manifest.json'), '{"manifest_version":3,"name":"Idle","version":"1"}');
    const opening = openBridge({ url: site.home, browser, headless: true, extensionDir, shareTimeoutMs: 100 });
    await expect(opening).rejects.toThrow('was not shared');
    expect(readdirSync(temporary)).toEqual([]);
  });
});
