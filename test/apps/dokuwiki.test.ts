import { expect, onTestFinished, test } from 'vitest';
import { openBridge } from '../../src/cli/open-bridge';
import { Agent, role } from '../support/agent';
import { testedBrowsers } from '../support/browsers';
import { ADDED, FIRST, startWiki } from './dokuwiki';

test.each(testedBrowsers)('an agent logs in, then writes, edits, finds and reads a page in %s', async (browser) => {
  const wiki = await startWiki();
  onTestFinished(wiki.close);
  const bridge = await openBridge({ url: `${wiki.url}/doku.php`, browser, headless: true, approvals: 'controller' });
  onTestFinished(bridge.close);
  const agent = await Agent.connect(bridge);
  onTestFinished(() => agent.close());
  await agent.send('web.observe.start');
  const confirmations = [];
  async function step(actionId, ref, args, extra) {
    const { status, error, asked, returnValue } = await agent.act(actionId, ref, args, extra);
    expect(status, `${actionId} ${JSON.stringify(ref)}: ${JSON.stringify(error)}`).toBe('succeeded');
    confirmations.push(...asked.map(({ preview }) => preview.summary));
    return returnValue;
  }
  const shows = (text) => ({ verification: { signals: [{ kind: 'text.visible', text }], timeoutMs: 15_000 } });

  await step('ui.activate', role('link', 'Log In'));
  await step('ui.enterText', role('textbox', 'Username'), { text: wiki.user });
  await step('ui.enterText', role('textbox', 'Password'), { text: wiki.password });
  expect(await step('ui.read', role('textbox', 'Password'))).toMatchObject({ state: { redacted: true } });
  await agent.graph();
  await step('ui.activate', role('button', 'Log In'), null, shows('Logged in as'));

  await step('ui.activate', role('link', 'seed list'));
  await step('ui.activate', role('link', 'Create this page'));
  const editor = role('textbox', '');
  await step('ui.enterText', editor, { text: FIRST });
  await step('ui.enterText', role('textbox', 'Edit summary'), { text: 'First sowing' });
  await step('ui.activate', role('button', 'Save'));
  expect(wiki.read('pages/seed_list.txt')).toBe(FIRST);

  await step('ui.activate', role('link', 'Edit this page'));
  await step('ui.enterText', editor, { text: ADDED, clear: false });
  await step('ui.activate', role('button', 'Save'));
  expect(wiki.read('pages/seed_list.txt')).toBe(FIRST + ADDED);
  const changes = wiki.read('meta/seed_list.changes').trim().split('\n');
  expect(changes.map((line) => line.split('\t').slice(2, 6))).toEqual([
    ['C', 'seed_list', wiki.user, 'First sowing'],
    ['E', 'seed_list', wiki.user, ''],
  ]);

  // The wiki indexes a page some time after showing it.
  await expect.poll(() => wiki.read('index/w7.idx'), { timeout: 20_000 }).toContain('salsify');
  await step('ui.activate', role('link', 'Garden club'));
  await step('ui.enterText', role('textbox', '[F]'), { text: 'salsify' });
  await step('ui.activate', role('button', 'Search'), null, shows('Fulltext results'));
  // The trail of visited pages, which comes first, links to it as well.
  const { scopeId: scope } = (await agent.graph({ query: 'seed_list' })).elements.findLast(
    (each) => each.role === 'link',
  );
  await step('ui.activate', role('link', 'seed_list', { scope }));
  const { text } = await step('ui.read');
  expect(text).toContain('Kohlrabi, sown in März');
  expect(text).toContain('Salsify & “friends”');

  expect(JSON.stringify(agent.received)).not.toContain(wiki.password);
  expect(confirmations).toEqual([]);
});
