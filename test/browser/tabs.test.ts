import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { role, stableId } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { failed, SUCCEEDED } from '../support/outcomes';

const STUDIO = `<h1>Studio</h1><input aria-label="Clay" onfocus="report('focus')">
  <button onclick="done(document.visibilityState)">Look</button> <button onclick="requestAnimationFrame(() => done('drawn'))">Draw</button>`;
const listed = async (agent) => (await agent.act('x.tabs.list')).returnValue.tabs;

const downloadDir = mkdtempSync(join(tmpdir(), 'uiap-downloads-'));
afterAll(() => rmSync(downloadDir, { recursive: true }));

inEachBrowser({ downloadDir }, (test, browser) => {
  test('a hidden tab is opened, worked in and closed', async ({ agent, visit, reported }) => {
    await visit('<h1>Home</h1>', { '/studio': STUDIO });
    const [home] = await listed(agent);
    const { tabId } = (await agent.act('x.tabs.open', null, { url: '/studio' })).returnValue;
    expect(await listed(agent)).toMatchObject([
      { selected: true },
      { tabId, openerTabId: home.tabId, selected: false },
    ]);
    await agent.act('x.tabs.select', null, { tabId });

    expect(await agent.act('ui.enterText', role('textbox', 'Clay'), { text: 'Red' })).toMatchObject(SUCCEEDED);
    expect(await agent.act('ui.activate', role('button', 'Look'))).toMatchObject(SUCCEEDED);
    await reported(['focus', 'hidden']);
    const drawn = await agent.act('ui.activate', role('button', 'Draw'), null, { verification: { timeoutMs: 300 } });
    // Firefox still draws a hidden tab now and then.
    if (browser === 'chrome')
      expect(drawn).toMatchObject({ ...failed('verification_failed', 'unknown'), metadata: { throttled: true } });
    expect(await agent.act('x.screenshot')).toMatchObject(
      browser === 'chrome' ? failed('execution_mode_unavailable') : SUCCEEDED,
    );

    expect(await agent.act('x.tabs.close', null, { tabId })).toMatchObject({ ...SUCCEEDED, asked: [] });
    expect(await listed(agent)).toMatchObject([{ tabId: home.tabId, selected: true }]);
  });

  test("the person's tab is closed only with approval, and no other is known", async ({ agent }) => {
    const [{ tabId }] = await listed(agent);
    expect((await agent.act('x.tabs.close', null, { tabId }, { answer: 'deny' })).error.code).toBe(
      'confirmation_denied',
    );
    expect(await agent.act('x.tabs.select', null, { tabId: tabId + 1 })).toMatchObject(failed('target_not_found'));
  });

  test('a link opens its tab once, as evidence and under the site rule', async ({ agent, visit, reported, site }) => {
    await visit('<a href="/moved" target="_blank" onclick="event.stopPropagation()">Catalogue</a>', {
      '/moved': ({ foreign, report }) => {
        report('asked');
        return { status: 302, headers: { location: `${foreign}/private` } };
      },
      '/private': '<title>Ledger</title>',
    });
    const result = await agent.act('ui.activate', role('link', 'Catalogue'));
    expect(result).toMatchObject({ ...SUCCEEDED, metadata: { changes: { tabs: [{ url: site.foreign, title: '' }] } } });
    await reported(['asked']);
    await agent.act('x.tabs.close', null, { tabId: result.metadata.changes.tabs[0].tabId });
  });

  test('a download is evidence, from a link, a script and a navigation', async ({ agent, visit }) => {
    const attachment = (name) => ({
      content: 'a,b',
      headers: { 'content-type': 'text/csv', 'content-disposition': `attachment; filename=${name}` },
    });
    await visit(
      `<a href="/stock">Stock</a> <button onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['x'])), download: 'made-${browser}.txt' }).click()">Export</button>`,
      { '/stock': attachment(`stock-${browser}.csv`), '/prices': attachment(`prices-${browser}.csv`) },
    );
    const nameIn = ({ metadata, error }) => metadata.changes.downloads?.[0].fileName ?? error;
    expect(nameIn(await agent.act('ui.activate', role('link', 'Stock')))).toBe(`stock-${browser}.csv`);
    expect(nameIn(await agent.act('nav.navigate', null, { url: '/prices' }))).toBe(`prices-${browser}.csv`);
    // Chrome lets a tab start only one download without real input.
    const modes = { preferredExecutionModes: ['externalDriver', 'semanticUi'] };
    expect(nameIn(await agent.act('ui.activate', role('button', 'Export'), null, modes))).toBe(`made-${browser}.txt`);
  });

  test('files reach a drop zone, and a button that makes its own input', async ({ agent, visit, reported }) => {
    await visit(`<div id="zone" style="height: 80px" ondragover="return false" ondrop="event.preventDefault(); got(event.dataTransfer.files)">Drop here</div>
      <button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange() { got(this.files) } }).click()">Attach</button>
      <script>const got = async ([file]) => { document.body.appendChild(new Text(file.name)); report(await file.text()); }</script>`);
    const files = (text) => ({ files: [{ name: 'note.txt', mimeType: 'text/plain', base64: btoa(text) }] });
    expect(await agent.act('x.upload', stableId('zone'), files('dropped'))).toMatchObject(SUCCEEDED);
    expect(await agent.act('x.upload', role('button', 'Attach'), files('picked'))).toMatchObject(SUCCEEDED);
    expect((await agent.act('ui.activate', role('button', 'Attach'))).error.message).toContain('x.upload');
    await reported(['dropped', 'picked']);
  });

  test('no native dialog hangs the tab: while it loads, across sites, or later', async ({
    agent,
    visit,
    reported,
    site,
  }) => {
    const noisy = `<script>alert('Welcome'); report('loaded')</script><button onclick="done('armed'); setTimeout(() => { alert('Late'); report('late') }, 900)">Arm</button>`;
    await visit('<a href="/noisy">In</a>', { '/noisy': `${noisy}<a href="${site.home}/noisy">Across</a>` });
    const dialogs = (message) => ({ ...SUCCEEDED, metadata: { changes: { dialogs: [{ type: 'alert', message }] } } });
    expect(await agent.act('ui.activate', role('link', 'In'))).toMatchObject(dialogs('Welcome'));
    expect(await agent.act('nav.navigate', null, { url: `${site.allowed}/noisy` })).toMatchObject(dialogs('Welcome'));
    expect(await agent.act('ui.activate', role('link', 'Across'))).toMatchObject(dialogs('Welcome'));
    await agent.act('ui.activate', role('button', 'Arm'));
    await reported(['loaded', 'loaded', 'loaded', 'armed', 'late']);
    expect(await agent.act('ui.read')).toMatchObject(dialogs('Late'));
  });

  test('leaving unsaved work asks once, and the browser does not ask again', async ({ agent, visit, reported }) => {
    await visit(
      `<input aria-label="Recipe" oninput="window.addEventListener('beforeunload', (event) => { event.preventDefault(); event.returnValue = 'Stay' })"><a href="/out">Out</a>`,
      { '/out': `<script>report('left')</script>` },
    );
    // After real input the browser would show its own prompt.
    await agent.act(
      'ui.enterText',
      role('textbox', 'Recipe'),
      { text: 'Ash' },
      { preferredExecutionModes: ['externalDriver', 'semanticUi'] },
    );
    const denied = await agent.act('nav.navigate', null, { url: '/out' }, { answer: 'deny' });
    expect(denied.asked).toMatchObject([{ risk: { tags: ['unsaved'] } }]);
    await reported([]);
    expect(await agent.act('ui.activate', role('link', 'Out'))).toMatchObject({
      ...SUCCEEDED,
      asked: [{ risk: { tags: ['unsaved'] } }],
    });
    await reported(['left']);
  });

  test('the graph tells loading from empty, and shows validation errors', async ({ agent, visit }) => {
    let answer;
    const answered = new Promise((resolve) => {
      answer = resolve;
    });
    await visit(
      `<section id="list" aria-busy="true" style="height: 40px"></section>
      <input aria-label="Cone" aria-invalid="true" aria-describedby="why"><p id="why">Too hot</p>
      <script>fetch('/rows').then(() => list.ariaBusy = 'false')</script>`,
      { '/rows': () => answered },
    );
    const isLoading = ({ documents, elements }) => [
      documents[0].loading ?? false,
      elements.some(({ state }) => state?.busy),
    ];
    const graph = await agent.graph();
    expect(isLoading(graph)).toEqual([true, true]);
    expect(graph.elements.find(({ name }) => name === 'Cone').state).toMatchObject({ invalid: true, error: 'Too hot' });
    answer('');
    await expect.poll(async () => isLoading(await agent.graph())).toEqual([false, false]);
  });
});
