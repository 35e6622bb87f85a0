// The MCP servers, each over stdio with the official client.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { COMMAND, startBridge } from '../bridge.js';
import { executablePath, FLAGS, scratchHome } from './chromium.js';
import { playwrightRefIn } from './playwright.js';

const PACKAGES = join(import.meta.dirname, '../node_modules');

async function startServer(args, settings) {
  const { folder, env, remove } = await scratchHome();
  const client = new Client({ name: 'bench', version: '1' });
  const server = { command: process.execPath, args, cwd: folder, env: { ...env, ...settings }, stderr: 'ignore' };
  await client.connect(new StdioClientTransport({ ...server, maxBufferSize: 2 ** 28 }));
  return {
    folder,
    async call(name, input = {}) {
      const { content, isError } = await client.callTool({ name, arguments: input }, { timeout: 120_000 });
      const text = content.map(({ text }) => text).join('\n');
      assert(!isError, text);
      return text;
    },
    close: () => client.close().then(remove),
  };
}

export async function startUiapMcp(url) {
  const bridge = await startBridge(url, 'chrome');
  const { call, close } = await startServer([COMMAND, 'mcp'], {
    UIAP_BRIDGE_URL: bridge.baseUrl,
    UIAP_BRIDGE_TOKEN: bridge.token,
  });
  const click = (ref) => call('click', { ref });
  return {
    name: 'UIAP Bridge',
    // Our own `navigate` would also look at the page.
    visit: bridge.visit,
    look: () => call('snapshot'),
    /** A reply has a budget of tokens, so this takes many. */
    async lookWhole() {
      const parts = [];
      let cursor;
      do {
        parts.push(await call('snapshot', { cursor }));
        cursor = parts.at(-1).match(/cursor\W+([\w,-]+)/)?.[1];
      } while (cursor);
      return parts.join('\n');
    },
    refIn: (snapshot, role, name) => snapshot.match(new RegExp(`(\\w+) ${role} "${name}"`))?.[1],
    click,
    clickByName: (name) => call('click', { role: 'button', name }),
    async fill(fields, button) {
      await call('fill', { fields: Object.fromEntries(fields.map(({ ref, text }) => [ref, text])) });
      return click(button);
    },
    close: () => close().finally(bridge.close),
  };
}

export async function startPlaywrightMcp() {
  const { call, folder, close } = await startServer([
    join(PACKAGES, '@playwright/mcp/cli.js'),
    ...['--headless', '--isolated', '--executable-path', executablePath],
    ...['--timeout-settle', '0', '--codegen', 'none', '--timeout-action', '120000'],
    ...FLAGS.filter((flag) => flag === '--no-sandbox'),
  ]);
  /** Its answer names the file that holds the new snapshot. Reading that is quicker than asking for another. */
  async function click(target) {
    const answer = await call('browser_click', { target });
    return /Count \d/.test(answer) ? answer : readFile(join(folder, answer.match(/\[Snapshot\]\((.+)\)/)[1]), 'utf8');
  }
  return {
    name: 'Playwright MCP',
    // `browser_navigate` would also look at the page.
    visit: (url) =>
      call('browser_run_code_unsafe', { code: `(page) => page.goto(${JSON.stringify(url)}).then(() => {})` }),
    look: () => call('browser_snapshot'),
    lookWhole: () => call('browser_snapshot'),
    refIn: playwrightRefIn,
    click,
    clickByName: (name) => call('browser_click', { target: `role=button[name="${name}"s]` }),
    async fill(fields, button) {
      const asked = fields.map(({ ref, name, text }) => ({ target: ref, name, type: 'textbox', value: text }));
      await call('browser_fill_form', { fields: asked });
      return click(button);
    },
    close,
  };
}

export async function startDevtoolsMcp() {
  const server = await startServer(
    [
      join(PACKAGES, 'chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools-mcp.js'),
      ...['--headless', '--isolated', '--no-usage-statistics', '--no-performance-crux'],
      ...['--executablePath', executablePath, ...FLAGS.map((flag) => `--chromeArg=${flag}`)],
    ],
    { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' },
  );
  const call = (name, input) => server.call(name, { pageId: 1, ...input });
  const click = (uid) => call('click', { uid, includeSnapshot: true });
  return {
    name: 'chrome-devtools-mcp',
    visit: (url) => call('navigate_page', { url, timeout: 120_000 }),
    look: () => call('take_snapshot'),
    lookWhole: () => call('take_snapshot'),
    refIn: (snapshot, role, name) => snapshot.match(new RegExp(`uid=(\\w+) ${role} "${name}"`))?.[1],
    click,
    async fill(fields, button) {
      await call('fill_form', { elements: fields.map(({ ref, text }) => ({ uid: ref, value: text })) });
      return click(button);
    },
    close: server.close,
  };
}
