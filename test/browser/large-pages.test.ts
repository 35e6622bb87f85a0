import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { namesIn, role } from '../support/agent';
import { inEachBrowser } from '../support/browsers';

const lines = (count, each) => Array.from({ length: count }, (_, at) => each(at + 1)).join('');

const ROWS = 3000;
const list = (word) => lines(ROWS, (at) => `<li><b>${word}</b> ${at}</li>`);

inEachBrowser({}, (test) => {
  test('an action right after the first look sees what it does anywhere, and the rest is read after', async ({
    agent,
    visit,
  }) => {
    await visit(`<button onclick="tip.hidden = false; beds.children[2900].append(' weeded')">Weed</button>
      <ul id="beds">${list('Bed')}</ul><p id="tip" role="status" hidden>Done</p>`);
    const { elements, truncated } = await agent.graph({ maxElements: 5 });
    expect(truncated.omitted).toBeGreaterThanOrEqual(ROWS - 4);
    const { status, metadata } = await agent.act('ui.activate', { by: 'instanceId', value: elements[0].instanceId });
    expect(status).toBe('succeeded');
    const { added = [], updated = [], toasts } = metadata.changes;
    expect(namesIn({ elements: [...added, ...updated] }).sort()).toEqual(['Bed 2901 weeded', 'Done']);
    expect(toasts).toEqual(['Done']);
    const beds = Array.from({ length: ROWS }, (_, at) => (at === 2900 ? 'Bed 2901 weeded' : `Bed ${at + 1}`));
    expect(namesIn(await agent.graph({ maxElements: 5000 }))).toEqual(['Weed', ...beds, 'Done']);
    let cursor;
    for (const omitted of [ROWS - 8, ROWS - 18, ROWS - 28]) {
      const page = await agent.graph({ maxElements: 10, cursor });
      expect(page.truncated.omitted).toBe(omitted);
      cursor = page.truncated.cursor;
    }
  });

  test('a page that is still being read is paged without gap or repeat, and ever less is omitted', async ({
    agent,
    visit,
  }) => {
    await visit(`<ul>${list('Bed')}</ul><iframe srcdoc="<p>Shed</p><p>Well</p>"></iframe><ul>${list('Pot')}</ul>`);
    const pages = [await agent.graph({ maxElements: 100 })];
    while (pages.at(-1).truncated)
      pages.push(await agent.graph({ maxElements: 100, cursor: pages.at(-1).truncated.cursor }));
    const numbered = (word) => Array.from({ length: ROWS }, (_, at) => `${word} ${at + 1}`);
    expect(pages.flatMap(namesIn)).toEqual([...numbered('Bed'), 'Shed', 'Well', ...numbered('Pot')]);
    const omitted = pages.map(({ truncated }) => truncated?.omitted ?? 0);
    expect(omitted).toEqual(omitted.toSorted((a, b) => b - a));
  });

  test('a secret among many parsed rows is known, though a script takes it away at once', async ({ agent, visit }) => {
    // The first script holds the parser until the content script is there.
    await visit(
      `<p id="copy"></p><script src="/late.js"></script><ul>${list('Bed')}</ul>
      <b id="key" data-uiap-sensitive>gate-7731-marigold</b>
      <script>copy.textContent = 'Key ' + key.textContent; key.remove()</script>`,
      { '/late.js': () => sleep(700, '') },
    );
    expect(namesIn(await agent.graph({ maxElements: 2 }))).toEqual(['Key [redacted]', 'Bed 1']);
  });

  test('reading the rest of a page is no evidence, and a twin in an unread row is found', async ({ agent, visit }) => {
    await visit(`<button id="idle">Idle</button><button data-testid="twin">One</button>
      <ul>${list('Bed').replace('2900', '<button data-testid="twin">Two</button>')}</ul>`);
    await agent.graph({ maxElements: 5 });
    const [twin, idle] = await Promise.all(
      ['twin', 'idle'].map((value) => agent.act('ui.activate', { by: 'stableId', value })),
    );
    expect([twin.error?.code, idle.error?.code]).toEqual(['target_ambiguous', 'verification_failed']);
  });

  test('a page that is drawn anew without end can still be read whole', async ({ agent, visit }) => {
    await visit(`<ul id="beds"></ul><script>
      const draw = () => { beds.innerHTML = '<li>Bed</li>'.repeat(1000); setTimeout(draw, 20); };
      draw();</script>`);
    expect((await agent.graph({ maxElements: 5000 })).elements).toHaveLength(1000);
  });

  test('a class, a new rule and the focus restyle as far as they reach', async ({ agent, visit }) => {
    await visit(`<style id="sheet">.dry .well { display: none } [data-night] { visibility: hidden }
        .locked ~ div .barn { display: none } .hut { display: block }
        input:not(:focus) + p { display: none }</style>
      <button onclick="document.body.className = 'dry'">Class</button>
      <button onclick="sheet.sheet.insertRule('.shed { display: none }')">Rule</button>
      <button onclick="document.head.insertAdjacentHTML('beforeend', '<style>@media all { .gate { display: none } }</style>')">Sheet</button>
      <button onclick="plot.dataset.night = ''">Attribute</button>
      <button onclick="this.className = 'locked'">Sibling</button>
      <button onclick="[...sheet.sheet.cssRules].find((rule) => rule.selectorText === '.hut').style.display = 'none'">Edit</button>
      <div><input aria-label="Seed"><p>Hint</p></div>
      <div id="plot">${'<i></i>'.repeat(500)}<p class="well">Well</p><p class="shed">Shed</p><p class="gate">Gate</p><p class="barn">Barn</p><p class="hut">Hut</p><p>Path</p></div>`);
    const hidden = { Class: 'Well', Rule: 'Shed', Sheet: 'Gate', Sibling: 'Barn', Edit: 'Hut', Attribute: 'Path' };
    for (const [button, gone] of Object.entries(hidden)) {
      const { metadata } = await agent.act('ui.activate', role('button', button));
      expect(metadata.changes.removed, button).toMatchObject([{ name: gone }]);
    }
    await agent.act('ui.focus', role('textbox'));
    expect(namesIn(await agent.graph())).toContain('Hint');
  });
});
