// The built MCP server and shell, with the user's own relay and no real browser.
import { countTokens } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { startRelay } from '../../src/relay/relay';
import { environmentFor, shellIn, startMcp } from '../support/doors';
import { command, jsonOf, pairedExtension } from '../support/own-relay';

/** The environment for a relay that has just ended. */
async function withoutRelay() {
  const relay = await startRelay({ port: 0 });
  await relay.close();
  return environmentFor(relay);
}

/** Its one page has its name as the title. */
async function pairedBrowser(name) {
  const extension = await pairedExtension(await jsonOf('pair'), name);
  const graph = { route: { url: '/', title: name }, documents: [], scopes: [], elements: [] };
  extension.reply = (message) => extension.author.response(message, 'web.state.snapshot', { graph });
  return extension;
}

test('MCP lists its tools without a relay, within their budget and truly annotated', async () => {
  const { client, call } = await startMcp(await withoutRelay());
  const { tools } = await client.listTools();
  expect(countTokens(JSON.stringify(tools) + client.getInstructions())).toBeLessThanOrEqual(2000);
  const looking = tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name);
  expect(looking).toEqual(['snapshot', 'read', 'wait', 'screenshot']);
  expect(await call('snapshot')).toMatchObject({
    isError: true,
    text: expect.stringMatching(/^No connection.*127.0.0.1:\d+ /),
  });
});

test('MCP starts the relay, says how to pair, never guesses a browser, and leaves the relay running', {
  timeout: 60_000,
}, async () => {
  const env = environmentFor();
  // It remembers this free port.
  await command('serve', '--detach', '--port', '0');
  await command('serve', '--stop');
  const first = await startMcp(env);
  expect(await first.call('snapshot')).toMatchObject({
    isError: true,
    text: expect.stringContaining('uiap-bridge pair'),
  });
  const work = await pairedBrowser('Work');
  expect(await first.done('snapshot')).toContain('"Work"');

  await pairedBrowser('Home');
  expect((await (await startMcp(env)).call('snapshot')).text).toMatch(/browser=NAME.*"Work", "Home"/);
  expect(await (await startMcp(env, ['mcp', '--browser', 'home'])).done('snapshot')).toContain('"Home"');
  expect(await shellIn(env)('snapshot')).toMatchObject({ code: 2, err: expect.stringContaining('--browser NAME') });

  await command('serve', '--stop');
  await expect.poll(async () => (await first.call('snapshot')).text, { timeout: 20_000 }).toContain('Page "Work"');
  await first.client.close();
  await expect.poll(() => work.sessionIds.size).toBe(0);
  expect((await jsonOf('status')).browsers).toHaveLength(2);
});

test.each([
  [['snapshot'], 3, /^No connection: .*\n$/],
  [['click', '--bogus'], 2, /^error: click has no flag "--bogus".*\n$/],
  [['clik'], 2, /^error: unknown command .*click.*\n$/],
])('the shell ends %j with code %i and one line', async (args, code, line) => {
  expect(await shellIn(await withoutRelay())(...args)).toEqual({ code, out: '', err: expect.stringMatching(line) });
});

test.each(['--json', '--json=true', '--json=YES'])('with %s, a refusal is JSON too', async (flag) => {
  const { code, out } = await shellIn(await withoutRelay())('click', flag);
  expect([code, JSON.parse(out).status]).toEqual([2, 'error']);
});

test('the shell keeps its exit code when its reader has left', async () => {
  const run = shellIn(await withoutRelay())('click', '--json');
  run.child.stdout.destroy();
  expect(await run).toMatchObject({ code: 2, err: '' });
});
