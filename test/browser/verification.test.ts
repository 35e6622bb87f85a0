import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { role } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { doubting, expecting, failed, SUCCEEDED } from '../support/outcomes';

const page = (script, html = '<button id="go">Go</button>') =>
  `${html}<div id="out">Dry</div><script>const show = () => { out.textContent = 'Wet' }; ${script}</script>`;
const GO = { by: 'stableId', value: 'go' };

const DEAD = {
  'no handler': page(''),
  'a ripple': page(
    `go.onpointerdown = () => { const wave = go.appendChild(document.createElement('span'));
      wave.style = 'position:absolute;inset:0;background:#0003'; setTimeout(() => wave.remove(), 200) }`,
    '<button id="go" style="position:relative">Go</button>',
  ),
  'a tooltip on hover': page(
    `go.onmouseenter = () => go.insertAdjacentHTML('afterend', '<div role="tooltip">Waters the bed</div>')`,
  ),
  'a tooltip on focus': page(
    `go.onfocus = () => setTimeout(() => go.insertAdjacentHTML('afterend', '<div role="tooltip">Waters the bed</div>'), 50)`,
  ),
  'a focus class': page(
    `go.onfocus = () => go.className = 'lit'`,
    '<style>.lit{background:gold}</style><button id="go">Go</button>',
  ),
  'an identical re-render': page(
    `go.onclick = () => { out.innerHTML = '<b>Dry</b> <a href="/soil">soil</a>' }; go.onclick()`,
  ),
  'href="#"': page('', '<a id="go" href="#">Go</a>'),
  'a handler that throws': page('go.onclick = () => missing()'),
  'a clock of one second': page('setInterval(() => { out.textContent = new Date().toISOString() }, 1000)'),
  'a clock on animation frames': page(
    '(function tick(time) { out.textContent = time; requestAnimationFrame(tick) })(0)',
  ),
  'a feed': page(`setInterval(() => out.insertAdjacentHTML('afterbegin', '<p>Reading ' + Date.now()), 130)`),
  'a polled feed': page(
    `(async function poll() { out.textContent = await (await fetch('/now')).text(); setTimeout(poll, 150) })()`,
  ),
  'a request that changes nothing': page(`go.onclick = () => fetch('/now')`),
};

const LIVE = {
  'a slow XHR': page(
    `go.onclick = () => { const request = new XMLHttpRequest(); request.onload = show; request.open('GET', '/slow'); request.send() }`,
  ),
  'a chain of fetch and timer': page(
    `go.onclick = async () => { await (await fetch('/now')).text(); setTimeout(show, 300) }`,
  ),
  'a MessageChannel': page(
    'const { port1, port2 } = new MessageChannel(); port1.onmessage = show; go.onclick = () => port2.postMessage(0)',
  ),
  'a worker': page(
    `const worker = new Worker('/echo.js'); worker.onmessage = show; go.onclick = () => worker.postMessage(0)`,
  ),
  'a class alone': page(
    `go.onclick = () => out.className = 'wet'`,
    '<style>.wet{background:blue}</style><button id="go">Go</button>',
  ),
  'a script-set value': page(
    'go.onclick = () => { litres.value = 9 }',
    '<button id="go">Go</button><input id="litres">',
  ),
  'mousedown alone': page('go.onmousedown = show'),
  'a shadow root': page(`go.onclick = () => { out.attachShadow({ mode: 'open' }).innerHTML = 'Wet' }`),
  'a change beside a clock': page(
    'go.onclick = () => setTimeout(show, 200); setInterval(() => { clock.textContent = Date.now() }, 60)',
    '<button id="go">Go</button><p id="clock"></p>',
  ),
};

const OTHERS = {
  '/now': () => String(Date.now()),
  '/slow': () => sleep(1300, '<h1>Greenhouse</h1>'),
  '/echo.js': 'onmessage = () => postMessage(0)',
  '/broken': { status: 500, content: '<h1>Out of order</h1>' },
  '/beds/12': '<p role="status">Bed planted</p>',
};

inEachBrowser({}, (test) => {
  test.for(Object.keys(DEAD))('a dead button fails despite %s', async (kind, { agent, visit }) => {
    await visit(DEAD[kind], OTHERS);
    const result = await agent.act('ui.activate', GO);
    expect(result, JSON.stringify(result.metadata)).toMatchObject(failed('verification_failed', 'unknown'));
  });

  test.for(Object.keys(LIVE))('a button that answers by %s succeeds', async (kind, { agent, visit }) => {
    await visit(LIVE[kind], OTHERS);
    expect(await agent.act('ui.activate', GO)).toMatchObject({ ...SUCCEEDED, sideEffectState: 'applied' });
  });

  test('a slow page load is followed', async ({ agent, visit, site }) => {
    await visit(page(`go.onclick = () => { location = '/slow' }`), OTHERS);
    const result = await agent.act('ui.activate', GO);
    expect(result).toMatchObject({ ...SUCCEEDED, metadata: { changes: { route: { url: `${site.home}/slow` } } } });
  });

  test("a server's error page is told by its status", async ({ agent, visit }) => {
    await visit('<a id="go" href="/broken">Go</a>', OTHERS);
    expect((await agent.act('ui.activate', GO)).metadata.changes.route.httpStatus).toBe(500);
  });

  test("the browser's error page is a failure, and the agent can leave it", async ({ agent, visit }) => {
    // The error page races with the next load, so once is not enough.
    for (let round = 0; round < 6; round++) {
      await visit('<a id="go" href="/cut">Go</a>', { '/cut': ({ request }) => request.socket.destroy() && '' });
      expect(await agent.act('ui.activate', GO)).toMatchObject({ status: 'failed' });
      await visit('<h1>Back</h1>', { '/cut': '<h1>Mended</h1>' });
      expect((await agent.act('ui.read')).returnValue.text).toBe('Back');
    }
    expect(await agent.act('nav.navigate', null, { url: '/cut' })).toMatchObject(SUCCEEDED);
  });

  test('signals are met across a post and its redirect', async ({ agent, visit }) => {
    await visit('<form method="post" action="/beds"><button id="go">Plant</button></form>', {
      ...OTHERS,
      '/beds': { status: 303, headers: { location: '/beds/12' } },
    });
    const signals = expecting(
      { kind: 'route.changed', pattern: '/beds/:id' },
      { kind: 'toast.contains', text: 'planted' },
      { kind: 'element.disappeared' },
    );
    expect(await agent.act('ui.activate', GO, null, signals)).toMatchObject(SUCCEEDED);
  });

  test('what was there before the dispatch meets no signal that must happen', async ({ agent, visit }) => {
    await visit(
      page('go.onclick = show', '<button id="go">Go</button><p role="alert">Saved</p><dialog open>Hello</dialog>'),
    );
    const signals = [
      { kind: 'toast.contains', text: 'Saved' },
      { kind: 'dialog.opened' },
      { kind: 'route.changed', pattern: '/' },
      { kind: 'element.appeared', target: role('button', 'Go') },
    ];
    const result = await agent.act('ui.activate', GO, null, doubting(...signals));
    expect(result).toMatchObject({ status: 'failed', verification: { passed: false, missing: signals } });
  });

  test('a brief toast counts, and policy any needs no more', async ({ agent, visit }) => {
    await visit(
      page(`out.role = 'status'; go.onclick = () => { show(); setTimeout(() => { out.textContent = '' }, 20) }`),
    );
    const verification = {
      policy: 'any',
      signals: [{ kind: 'dialog.opened' }, { kind: 'toast.contains', text: 'Wet' }],
    };
    expect(await agent.act('ui.activate', GO, null, { verification })).toMatchObject(SUCCEEDED);
  });

  test.for([
    ['reverts at once', `oninput="this.value = 'old'"`],
    ['reverts from a timer', `oninput="setTimeout(() => { this.value = 'old' }, 200)"`],
    ['refuses keys', 'onkeydown="return false"'],
    ['cuts', 'maxlength="4"'],
    ['drops letters', `oninput="this.value = this.value.replace(/[a-z]/g, '')"`],
    [
      'replaces the field',
      `oninput="setTimeout(() => { if (this.isConnected) this.outerHTML = '<input id=go>' }, 50)"`,
    ],
  ])('text fails where the page %s', async ([, attributes], { agent, visit }) => {
    await visit(`<input id="go" ${attributes}>`);
    const result = await agent.act('ui.enterText', GO, { text: 'bed 1234' });
    expect(result).toMatchObject({ status: 'failed', error: { code: 'verification_failed' } });
  });

  test.for([
    ['de44500105', 'DE44 5001 05', `this.value.toUpperCase().replaceAll(' ', '').replace(/(.{4})(?=.)/g, '$1 ')`],
    ['1234567', '1,234,567', `Number(this.value.replaceAll(',', '')).toLocaleString('en')`],
  ])('%s may come back as %s', async ([text, value, format], { agent, visit }) => {
    await visit(`<input id="go" oninput="this.value = ${format}">`);
    expect(await agent.act('ui.enterText', GO, { text })).toMatchObject({ ...SUCCEEDED, returnValue: { value } });
  });

  test('a checkbox that springs back fails', async ({ agent, visit }) => {
    await visit('<input id="go" type="checkbox" onchange="setTimeout(() => { this.checked = false }, 150)">');
    expect(await agent.act('ui.toggle', GO, { checked: true })).toMatchObject({
      error: { code: 'verification_failed' },
    });
  });

  test('an element that has only a new name has not gone', async ({ agent, visit }) => {
    await visit(
      page(
        `go.onclick = () => { bar.textContent = 'Loading 20%' }`,
        '<button id="go">Go</button><button id="bar">Loading 10%</button>',
      ),
    );
    const { instanceId } = (await agent.graph()).elements.find(({ stableId }) => stableId === 'bar');
    const gone = { kind: 'element.disappeared', target: { by: 'instanceId', value: instanceId } };
    expect(await agent.act('ui.activate', GO, null, doubting(gone))).toMatchObject({ status: 'failed' });
  });

  test("a button's declared success does not bind a hover", async ({ agent, visit }) => {
    const success = JSON.stringify([{ kind: 'toast.contains', text: 'Saved' }]);
    await visit(page('go.onmouseenter = show', `<button id="go" data-uiap-success='${success}'>Go</button>`));
    expect(await agent.act('x.hover', GO)).toMatchObject(SUCCEEDED);
  });

  test('a sensitive slider confirms no guess', async ({ agent, visit }) => {
    await visit('<div id="go" role="slider" tabindex="0" aria-valuenow="42" data-uiap-sensitive>Dial</div>');
    const guess = async (value) => (await agent.act('ui.setValue', GO, { value })).error;
    expect(await guess(42)).toMatchObject({ message: expect.stringContaining('sensitive') });
    expect(await guess(41)).toEqual(await guess(42));
  });

  test('a clock that ticked only while actions ran is known all the same', async ({ agent, visit }) => {
    await visit(`<p id="clock">0</p><button>Idle</button>
      <script>(function draw() { const now = String(Math.floor(performance.now() / 300)); if (clock.textContent !== now) clock.textContent = now; requestAnimationFrame(draw); })()</script>`);
    const steps = [
      { actionId: 'x.wait', verification: { signals: [{ kind: 'text.visible', text: '10' }], timeoutMs: 20_000 } },
      { actionId: 'ui.activate', target: { ref: role('button', 'Idle') } },
    ];
    const { returnValue } = await agent.act('x.batch', null, { steps });
    expect(returnValue.results).toMatchObject([SUCCEEDED, failed('verification_failed', 'unknown')]);
  });
});
