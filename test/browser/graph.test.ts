import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect } from 'vitest';
import { namesIn, role } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { replicaOf } from '../support/replica';
import { essenceOf, freshGraphAfter, observeThrough, turnsOfChanges } from './graph-changes';

const RUNS = Number(process.env.UIAP_TEST_RUNS ?? 12);
const SEED = Number(process.env.UIAP_TEST_SEED ?? 4);

inEachBrowser({}, (test) => {
  test('it holds what a person can see, in reading order', async ({ agent, visit }) => {
    await visit(`<h1>Orchard</h1><p style="opacity:0">clear</p><p style="font-size:0">tiny</p><p style="color:transparent">inkless</p>
      <div style="height:0;overflow:hidden">clipped</div><details><summary>Pears</summary>folded</details>
      <div><template shadowrootmode="open"><slot name="b"></slot><slot name="a"></slot></template><p slot="a">Plum</p><p slot="b">Quince</p><p>unslotted</p></div>
      <p style="margin-top:3000px">Far <em>end</em></p>`);
    expect(namesIn(await agent.graph())).toEqual(['Orchard', 'Pears', 'Quince', 'Plum', 'Far end']);
  });

  test('names and values are those that a person reads', async ({ agent, visit }) => {
    await visit(`<style>b::before { content: 'Seeds'; display: block; height: 0; visibility: hidden }</style>
      <a href="/"><b>Seeds</b></a>
      <div><label>Crop</label><div><input type="hidden"><input></div></div>
      <div><label>PIN</label><input value="48151623"></div>
      <div><label><input type="checkbox"> Dry</label><input></div>
      <div><label>Bed</label><div role="combobox"><input type="hidden" value="7">North<div role="listbox"><p role="option"><input type="radio">South</div></div></div>
      <div role="menu" style="cursor: pointer">Season</div><code style="cursor: pointer">copy</code>`);
    const { elements } = await agent.graph();
    const named = (wanted) => elements.filter(({ role }) => role === wanted).map(({ name }) => name);
    expect(named('link')).toEqual(['Seeds']);
    expect(named('textbox')).toEqual(['Crop', 'PIN', undefined]);
    expect(named('generic')).toEqual(['copy']);
    expect(named('text')).toContain('Season');
    expect(elements.find(({ role }) => role === 'combobox')).toMatchObject({
      name: 'Bed',
      state: { textValue: 'North' },
    });
    expect(JSON.stringify(elements)).not.toContain('48151623');
  });

  test('a field follows the label that comes to stand before it, or no longer does', async ({ agent, visit }) => {
    const crowd = '<p>Bed</p>'.repeat(60);
    await visit(`<button onclick="box.before(Object.assign(document.createElement('label'), { textContent: 'Crop' }))">Label</button>
      <button onclick="box.before(document.createElement('hr'), 'Part')">Part</button>
      <button onclick="document.querySelector('hr').remove()">Join</button>${crowd}<div id="box"><input></div>${crowd}`);
    const nameAfter = async (button) => {
      await agent.act('ui.activate', role('button', button));
      return (await agent.graph()).elements.find(({ role }) => role === 'textbox').name;
    };
    await agent.graph();
    expect([await nameAfter('Label'), await nameAfter('Part'), await nameAfter('Join')]).toEqual([
      'Crop',
      undefined,
      'Crop',
    ]);
  });

  test('cursors page through frames without gap or repeat, and a query comes before the budget', async ({
    agent,
    visit,
  }) => {
    const trees = (from) => Array.from({ length: 12 }, (_, at) => `Tree ${from + at}`);
    const buttons = (from) =>
      trees(from)
        .map((name) => `<button>${name}</button>`)
        .join('');
    await visit(`${buttons(0)}<iframe src="/inner"></iframe><div data-uiap-scope="last">${buttons(24)}</div>`, {
      '/inner': buttons(12),
    });
    const all = [0, 12, 24].flatMap(trees);
    await expect.poll(async () => namesIn(await agent.graph())).toEqual(all);
    const paged = [];
    let cursor;
    do {
      const graph = await agent.graph({ maxElements: 5, cursor });
      expect(graph.elements.length).toBeLessThanOrEqual(5);
      paged.push(...namesIn(graph));
      cursor = graph.truncated?.cursor;
    } while (cursor);
    expect(paged).toEqual(all);
    expect(namesIn(await agent.graph({ query: 'tree 35', maxElements: 1 }))).toEqual(['Tree 35']);
    expect(namesIn(await agent.graph({ scope: 'last' }))).toEqual(trees(24));
  });

  test('an observer gets signals, and follows a page load', async ({ agent, visit }) => {
    await visit(
      `<p role="status"></p><button onclick="this.previousSibling.append('Ripe')">Test</button><a href="/barn">Barn</a>`,
      {
        '/barn': '<h1>Barn</h1><iframe srcdoc="<p>Hay</p>"></iframe><p>Door</p>',
      },
    );
    const { graph: base } = (await agent.send('web.observe.start')).payload;
    await agent.act('ui.activate', role('button'));
    await agent.event('web.signal', ({ signal }) => signal.kind === 'toast.contains' && signal.text === 'Ripe');
    await agent.act('ui.activate', role('link'));
    await expect.poll(() => namesIn(replicaOf(base, agent.events))).toEqual(['Barn', 'Hay', 'Door']);
  });

  test('a state that another element decides reaches an observer', async ({ agent, visit }) => {
    await visit(`<button popovertarget="tip">Tip</button><div id="tip" popover>Sow thinly</div>
      <input aria-label="Rows" aria-invalid="true" aria-errormessage="why"><p id="why">Too few</p>
      <button onclick="tip.showPopover(); why.textContent = 'Too many'">Check</button>`);
    const { graph: base } = (await agent.send('web.observe.start')).payload;
    await agent.act('ui.activate', role('button', 'Check'));
    const states = () => replicaOf(base, agent.events).elements.flatMap(({ state }) => state ?? []);
    await expect.poll(states).toMatchObject([{ expanded: true }, { error: 'Too many' }]);
  });

  test('base plus deltas equals the page read afresh', { timeout: RUNS * 20_000 }, async ({ agent, visit, site }) => {
    for (const turns of fc.sample(turnsOfChanges, { seed: SEED, numRuns: RUNS, unbiased: true })) {
      const message = JSON.stringify(turns);
      const fresh = await freshGraphAfter(turns, { agent, visit });
      const replica = await observeThrough(turns, { agent, visit, site });

      // Asking for the graph could repair it, so that comes second.
      await expect.poll(() => essenceOf(replica()), { message }).toEqual(essenceOf(fresh));
      await expect
        .poll(async () => isDeepStrictEqual((await agent.graph()).elements, replica().elements), { message })
        .toBe(true);
      await agent.send('web.observe.stop');
    }
  });

  test('text is left out however it is hidden, and a very deep page is read as far as the limit', async ({
    agent,
    visit,
  }) => {
    const hidden = [
      'content-visibility: hidden',
      'filter: opacity(0)',
      'scale: 0',
      'position: relative; left: -9999px',
      'margin-left: -9999px; width: 9em',
      'color: oklch(0.5 0.1 20 / 0)',
    ];
    await visit(`${hidden.map((style) => `<p style="${style}">${style}</p>`).join('')}<p>Shown</p><div id="well"></div>
      <script>for (let at = well, depth = 1; depth <= 1100; depth++) {
        at = at.appendChild(document.createElement('span'));
        if (depth === 900 || depth === 1100) at.append('Depth ' + depth);
      }</script>`);
    expect((await agent.graph()).elements.map(({ name }) => name)).toEqual(['Shown', 'Depth 900']);
  });
});
