import { EventEmitter, once } from 'node:events';
import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { catalogue } from '../../src/protocol/catalogue';
import { css, instance, role, stableId } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { doubting, failed, SUCCEEDED } from '../support/outcomes';
import { command } from '../support/popup';
import { MARKS, markIn, vault } from './secret-pages';

const UNCHECKED = { verification: { policy: 'none' } };
const HASTY = { timeoutMs: 3000, verification: { timeoutMs: 30 } };
const TARGETS = 'shown box2 twin cards named link herbs framed editor'.split(' ');
const xpath = (xpath) => ({ by: 'runtimeHint', xpath });

/** The `args` with which each action goes over every target. Those that overwrite a secret come last. */
const AIMED = {
  'ui.read': {},
  'ui.focus': {},
  'ui.highlight': {},
  'ui.scrollIntoView': {},
  'ui.scroll': { to: 'top' },
  'x.hover': {},
  'ui.expand': {},
  'ui.collapse': {},
  'ui.open': {},
  'ui.close': {},
  'ui.toggle': {},
  'ui.activate': {},
  'ui.submit': {},
  'nav.navigate': {},
  'ui.choose': { option: 'basil' },
  'x.drag': { to: stableId('zone') },
  'x.upload': { files: [{ name: 'a.txt', mimeType: 'text/plain', base64: '' }] },
  'x.pressKey': { key: 'Backspace' },
  'ui.setValue': { value: 'tulip-set' },
  'ui.enterText': { text: 'typed' },
  'ui.clearText': {},
};

const stored = (popup) => popup.evaluate('Promise.all([chrome.storage.local.get(), chrome.storage.session.get()])');

inEachBrowser({ popup: true }, (test, browser) => {
  const open = async (agent, visit) => {
    await visit(...vault);
    await expect.poll(async () => (await agent.graph({ query: 'right?' })).elements).toHaveLength(1);
  };

  test('no message, stored value or log entry holds a mark', { timeout: 240_000 }, async ({
    agent,
    visit,
    site,
    popup,
  }) => {
    await open(agent, visit);
    await agent.send('web.observe.start');
    const act = (actionId, ref, args, more) =>
      agent.act(actionId, ref, args, { idempotencyKey: crypto.randomUUID(), ...more });

    expect(await act('ui.activate', stableId('show'))).toMatchObject(SUCCEEDED);
    const { metadata } = await act('ui.activate', stableId('tell'));
    expect(metadata.changes).toMatchObject({ toasts: [expect.stringMatching(/^Saved/)], dialogs: [{}, {}] });
    expect((await act('ui.activate', stableId('check'))).error.message).toContain('Mail');
    expect((await act('ui.activate', stableId('pay'))).metadata.changes.route.url).toContain('?k=[redacted]');
    const { elements } = await agent.graph();
    expect(markIn(elements.map(({ name, state }) => state?.textValue ?? name).join(' '))).toBeUndefined();
    await act('x.batch', null, {
      steps: elements.map((element) => ({ actionId: 'ui.read', target: { ref: instance(element) } })),
    });
    expect((await act('ui.read')).returnValue.text).toContain('On file: [redacted], CVC [redacted].');
    expect(await act('vault.list')).toMatchObject(SUCCEEDED);
    await act('app.invoke', null, { action: 'vault.open' });
    await act('x.wait', stableId('password'), null, doubting({ kind: 'value.equals', value: 'basil' }));
    await act('x.screenshot');
    await act('x.tabs.list');
    const { tabId } = (await act('x.tabs.open', null, { url: '/framed' })).returnValue;
    await act('x.tabs.select', null, { tabId: (await act('x.tabs.list')).returnValue.tabs[0].tabId });
    await act('x.tabs.close', null, { tabId });
    await act('ui.read', role('textbox'));
    await act('ui.read', role('button', 'Missing'), null, { timeoutMs: 300 });
    await act('ui.read', stableId('named'), null, { target: { expectedName: 'Paste' } });

    const handoff = await agent.start('x.handoff', null, { note: 'Log in' });
    await agent.event('action.progress', ({ stage }) => stage === 'waiting_for_user');
    for (const type of ['session.ping', 'capabilities.get']) await agent.send(type);
    await agent.send('action.cancel', { actionHandle: handoff });
    const asking = await agent.start('ui.activate', stableId('link'));
    await agent.event('action.confirmation.request', asking);
    await agent.send('session.resume', { resumeToken: agent.session.resumeToken });
    const whileAsking = await stored(popup);
    await agent.send('action.confirmation.deny', { actionHandle: asking });

    for (const [actionId, args] of Object.entries(AIMED)) {
      const takesSecret = (id) => actionId !== 'ui.setValue' || id === 'shown' || id === 'framed';
      for (const id of TARGETS.filter(takesSecret))
        await act(actionId, stableId(id), args, { ...HASTY, answer: id === 'link' ? 'deny' : 'grant' });
    }
    await agent.send('web.observe.stop');
    await agent.graph();

    const results = agent.events.filter(({ type }) => type === 'action.result');
    expect(results.map(({ payload }) => payload.actionId)).toEqual(expect.arrayContaining(Object.keys(catalogue)));
    expect(site.reports()).toContain('told');
    expect(markIn(agent.received)).toBeUndefined();
    expect(markIn([whileAsking, await stored(popup)])).toBeUndefined();
    const { value: log } = await command(popup, 'readAudit');
    expect(log).toContainEqual(expect.objectContaining({ target: expect.objectContaining({ name: 'Pay now' }) }));
    expect(markIn(log)).toBeUndefined();
  });

  test('no signal, target, query or selector confirms a right guess', async ({ agent, visit, site }) => {
    await open(agent, visit);
    const target = stableId('password');
    const link = `${site.foreign}/in?k=${MARKS.password}&hint=${encodeURIComponent(MARKS.phrase)}`;
    const refs = [
      role('link', MARKS.word),
      role('button', MARKS.phrase),
      role('text', MARKS.shadow),
      role('button', undefined, { within: MARKS.word }),
      stableId(`key-${MARKS.password}`),
      { by: 'route', value: link },
      ...[
        'value^=tulip',
        'href*=tulip',
        'title*=night',
        'srcdoc*=night',
        'id*=tulip',
        'value^="55"',
        'value="7391"',
      ].map((test) => css(`[${test}]`)),
      css('form:has(#box0[value="6"])'),
      ...['tulip', 'night', '8888', '6011', '8264', '772046', '380921'].map((part) =>
        xpath(`//*[contains(., "${part}")]`),
      ),
    ];
    const signals = [
      ...refs.map((target) => ({ kind: 'element.state', state: { visible: false }, target })),
      { kind: 'text.visible', text: 'On file' },
    ];
    // Each target is as absent as a wrong guess would be.
    const absent = await agent.act('x.wait', null, null, { verification: { policy: 'all', signals, timeoutMs: 500 } });
    expect(absent.verification.missing ?? []).toEqual([]);
    expect(absent).toMatchObject(SUCCEEDED);

    const guesses = [
      ...Object.values(MARKS).map((text) => ({ kind: 'text.visible', text })),
      { kind: 'value.equals', value: MARKS.password, target },
      { kind: 'value.equals', value: MARKS.twin, target: stableId('twin') },
      { kind: 'value.equals', value: '6', target: stableId('box0') },
      { kind: 'element.state', state: { textValue: MARKS.password }, target },
      { kind: 'toast.contains', text: 'tulip' },
      { kind: 'route.changed', pattern: '/tulip*' },
      { kind: 'custom', name: `saved ${MARKS.password}` },
    ];
    const telling = await agent.act('ui.activate', stableId('tell'), null, {
      verification: { policy: 'any', signals: guesses, timeoutMs: 500 },
    });
    expect(telling.verification.observed).toEqual([]);
    expect(site.reports()).toEqual(['told']);
    for (const query of Object.values(MARKS)) expect((await agent.graph({ query })).elements, query).toEqual([]);
  });

  test('what the agent writes comes back whole, whether or not it is a right guess', async ({ agent, visit }) => {
    await visit(`<input type="password" value="tulip-77"><input autocomplete="one-time-code" value="904417">
      <input type="password" value="tulip-78"><input id="plain" oninput="echo.textContent = 'Found ' + this.value"><p id="echo"></p>`);
    const plain = stableId('plain');
    const typed = await agent.act('ui.enterText', plain, { text: 'tulip-76 tulip-77' });
    expect(typed.returnValue.value).toBe('tulip-76 tulip-77');
    await agent.act('ui.enterText', plain, { text: '90447' });
    for (const key of ['ArrowLeft', '1']) await agent.act('x.pressKey', plain, { key }, UNCHECKED);
    expect((await agent.act('ui.read')).returnValue.text).toContain('Found 904417');
    await agent.act('nav.navigate', null, { url: '#tulip-78' });
    expect((await agent.graph()).route.url).toMatch(/#tulip-78$/);
  });

  test('a password cannot hide what a button does, and a plain one hides no label', async ({ agent, visit }) => {
    await visit(`<input id="word" type="password"><button id="wipe">Delete all</button><button>Show password</button>`);
    await agent.act('ui.enterText', stableId('word'), { text: 'password' });
    expect(await agent.act('ui.read', role('button', 'Show password'))).toMatchObject(SUCCEEDED);
    await agent.act('ui.enterText', stableId('word'), { text: 'Delete all' });
    expect((await agent.act('ui.activate', stableId('wipe'), null, { answer: 'deny' })).asked).toHaveLength(1);
  });

  const modes = ['semanticUi', ...(browser === 'chrome' ? ['externalDriver'] : [])];
  test.for(modes)('no key or drag of %s brings one into a plain field', async (mode, { agent, visit, site }) => {
    await open(agent, visit);
    const how = { ...UNCHECKED, preferredExecutionModes: [mode] };
    const press = (id, key) => agent.act('x.pressKey', id && stableId(id), { key }, how);
    const drag = (id) => agent.act('x.drag', stableId(id), { to: stableId('zone') }, how);
    await press(null, 'Control+a');
    for (const id of ['text', 'grip', 'link', 'code']) expect(await drag(id), id).toMatchObject({ status: 'failed' });
    for (const key of ['Control+a', 'Control+c', 'Control+x', 'Control+Insert']) await press('code', key);
    for (const key of ['Control+v', 'Shift+Insert']) await press('plain', key);
    // With one character more or less, a copy would no longer be known for what it is.
    for (const id of ['twin', 'editor']) {
      expect(await press(id, 'Backspace')).toMatchObject(failed('target_not_interactable'));
      const appended = await agent.act('ui.enterText', stableId(id), { text: '1', clear: false }, how);
      expect(appended).toMatchObject(failed('target_not_interactable'));
    }
    for (const id of ['plain', 'zone']) expect((await agent.act('ui.read', stableId(id))).returnValue.value).toBe('');
    expect(await agent.act('ui.enterText', stableId('twin'), { text: 'anew' }, how)).toMatchObject(SUCCEEDED);
    expect(site.reports()).toEqual([]);
    expect(markIn(agent.received)).toBeUndefined();
  });

  test.for([
    ['a form', 'document.forms[0].submit()'],
    ['a script', `location = '/in?any=' + encodeURIComponent(document.forms[0].word.value)`],
  ])(
    'one that %s sends off before anything was read stays out of the next page',
    async ([, send], { agent, visit, reported }) => {
      const cues = new EventEmitter();
      const cued = once(cues, 'cue').then(() => '');
      await visit(
        `<script>fetch('/cue').then(() => {
        document.body.innerHTML = '<form action="/in"><input type="password" name="word"></form>';
        document.forms[0].word.value = '${MARKS.late}';
        ${send};
      })</script>`,
        {
          '/cue': () => cued,
          '/in': `<a href="#top">Top</a><p id="hello"></p><script>
          document.title = hello.textContent = 'Hello ' + [...new URLSearchParams(location.search).values()];
          report('in');
        </script>`,
        },
      );
      await agent.send('web.observe.start');
      cues.emit('cue');
      await reported(['in']);
      expect((await agent.act('ui.read', role('link'))).returnValue.href).toMatch(/\/in\?\w+=\[redacted]#top$/);
      expect(await agent.graph()).toMatchObject({ route: { title: 'Hello [redacted]' } });
      expect(markIn(agent.received)).toBeUndefined();
    },
  );

  test('a screenshot hides a copy as it does the secret', async ({ agent, visit }) => {
    const spot = (top, html) =>
      `<div style="position: absolute; left: 0; top: ${top}px; font-size: 30px">${html}</div>`;
    const copies = [
      MARKS.password,
      `<select style="font: inherit"><option>${MARKS.card}</select>`,
      'CVC <b>8264</b>',
      'Plain words',
    ];
    await visit(
      `${copies.map((html, at) => spot(at * 60, html)).join('')}<input type="password" hidden value="${MARKS.password}">`,
    );
    const { data, width } = PNG.sync.read(Buffer.from((await agent.act('x.screenshot')).returnValue.base64, 'base64'));
    const isBlackedOut = (y) => [...Array(80).keys()].every((x) => data[(y * width + x + 10) * 4] === 0);
    expect(copies.map((_, at) => isBlackedOut(at * 60 + 15))).toEqual([true, true, true, false]);
  });
});
