import { describe, expect } from 'vitest';
import { css, instance, role, stableId } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { BRIEFLY, failed, SUCCEEDED } from '../support/outcomes';

const button = (name, more = '') => `<button ${more} onclick="done('${name}')">${name}</button>`;
const row = (crop) =>
  `<tr><td>${crop}<td><button onclick="done(this.closest('tr').cells[0].textContent)">Pick</button>`;
const TABLE = `<table>${['Pea', 'Peach', 'Leek'].map(row).join('')}</table>`;

inEachBrowser({}, (test) => {
  describe('targets', () => {
    test('each kind of ref finds its element', async ({ agent, visit, reported }) => {
      await visit(`${button('decoy', 'id="hoe"')}${button('Hoe', 'data-uiap-id="hoe"')}
        ${button('Fork', 'data-uiap-meaning="dig"')}${button('Saw', 'class="sharp"')}<nav>${button('Axe')}</nav>
        ${button('Rake leaves')}${button('Rake')}${button('Wheel  BARROW')}${button('Long garden hose')}
        <section data-uiap-scope="shed"><button onclick="done('in shed')">Axe</button></section>
        <div><template shadowrootmode="open">${button('Trowel')}</template></div>`);
      const refs = {
        Hoe: stableId('hoe'),
        Fork: { by: 'annotation', meaning: 'dig' },
        Saw: css('.sharp'),
        Axe: { by: 'runtimeHint', xpath: '//nav/button' },
        Rake: role('button', 'Rake'),
        'Wheel  BARROW': role('button', 'wheel barrow'),
        'Long garden hose': role('button', 'garden hose'),
        'in shed': role('button', 'Axe', { scope: 'shed' }),
        Trowel: role('button', 'Trowel'),
      };
      for (const ref of Object.values(refs)) expect(await agent.act('ui.activate', ref)).toMatchObject(SUCCEEDED);
      await reported(Object.keys(refs));
    });

    test('look-alikes are listed with their rows, and focus does not pick one', async ({ agent, visit, reported }) => {
      await visit(TABLE);
      await agent.act('ui.focus', role('button', 'Pick', { within: 'Leek' }));
      const result = await agent.act('ui.activate', role('button', 'Pick'), null, BRIEFLY);
      expect(result).toMatchObject(failed('target_ambiguous'));
      expect(result.error.detail.candidates.map(({ within }) => within.split(' ')[0]).sort()).toEqual(
        ['Pea', 'Peach', 'Leek'].sort(),
      );
      await agent.act('ui.activate', role('button', 'Pick', { within: 'Pea' }));
      await reported(['Pea']);
    });

    test.for([
      [
        'follows its row through a re-render',
        'table.innerHTML = [...table.rows].reverse().map((row) => row.outerHTML).join("")',
        ['Pea'],
      ],
      ['does not slip to the next row', 'table.rows[0].remove()', []],
      ['does not hit a recycled node', 'table.rows[0].cells[0].textContent = "Kale"', []],
    ])('a stale reference %s', async ([, change, effects], { agent, visit, reported }) => {
      await visit(
        `${TABLE}<button onclick='const table = document.querySelector("table"); ${change}'>Shuffle</button>`,
      );
      const pick = (await agent.graph()).elements.find(({ name }) => name === 'Pick');
      await agent.act('ui.activate', role('button', 'Shuffle'));
      const result = await agent.act('ui.activate', instance(pick), null, effects.length ? {} : BRIEFLY);
      expect(result).toMatchObject(effects.length ? SUCCEEDED : failed('stale_target'));
      await reported(effects);
    });

    test('expectations rescue a lost ref and veto a wrong one', async ({ agent, visit, reported }) => {
      await visit(button('Prune', 'id="a"') + button('Fell', 'id="b"'));
      const target = { expectedRole: 'button', expectedName: 'Prune' };
      const vetoed = await agent.act('ui.activate', stableId('b'), null, { target, ...BRIEFLY });
      expect(vetoed).toMatchObject({ status: 'failed', sideEffectState: 'none' });
      expect(await agent.act('ui.activate', role('button', 'Prun'), null, BRIEFLY)).toMatchObject(
        failed('target_not_found'),
      );
      expect(await agent.act('ui.activate', stableId('lost'), null, { target })).toMatchObject(SUCCEEDED);
      await reported(['Prune']);
    });

    test('malformed selectors and URLs name their field and leave the session usable', async ({ agent, visit }) => {
      await visit('<h1>Plot</h1>');
      const activate = (ref) => ({ actionId: 'ui.activate', target: { ref } });
      const navigate = (url) => ({ actionId: 'nav.navigate', args: { url } });
      for (const [field, payload] of [
        ['target.ref.css', activate(css('li >> a'))],
        ['target.ref.css', activate(css('a:nth-child(x)'))],
        ['target.ref.xpath', activate({ by: 'runtimeHint', xpath: '//li[' })],
        ['target.ref.xpath', activate({ by: 'runtimeHint', xpath: 'count(//li)' })],
        ['steps.0.target.ref.css', { actionId: 'x.batch', args: { steps: [activate(css('##'))] } }],
        ['args.url', navigate('javascript:void 0')],
        ['args.url', navigate(' JaVa\nScript:void 0')],
        ['args.url', navigate('data:text/html,hi')],
        ['args.url', navigate('http://')],
      ]) {
        const answer = await agent.send('action.request', payload);
        expect(answer.payload).toMatchObject({ code: 'bad_request', message: expect.stringContaining(field) });
      }
      expect((await agent.act('ui.read')).returnValue.text).toBe('Plot');
    });
  });

  describe('actionability', () => {
    const VEIL = '<div role="dialog" aria-label="Frost warning" style="position:fixed;inset:0;background:#fff8"></div>';

    test.for([
      ['in a disabled fieldset', `<fieldset disabled>${button('Dig')}</fieldset>`, /disabled/],
      ['aria-disabled', button('Dig', 'aria-disabled="true"'), /disabled/],
      ['covered', button('Dig') + VEIL, /Frost warning/],
      [
        'behind a modal',
        `${button('Dig')}<dialog aria-label="Rain">Wet</dialog><script>document.querySelector('dialog').showModal()</script>`,
        /Rain/,
      ],
      ['hidden', button('Dig', 'style="visibility:hidden"'), /hidden|visible/],
    ])('a button that is %s is refused, with the reason', async ([, html, reason], { agent, visit, reported }) => {
      await visit(html);
      await agent.graph();
      const result = await agent.act('ui.activate', css('button'), null, BRIEFLY);
      expect(result).toMatchObject(failed('target_not_interactable'));
      expect(result.error.message).toMatch(reason);
      await reported([]);
    });

    test.for([
      [
        'enabled later',
        `${button('Dig', 'disabled')}<script>setTimeout(() => document.querySelector('button').disabled = false, 400)</script>`,
      ],
      [
        'uncovered later',
        `${button('Dig')}${VEIL}<script>setTimeout(() => document.querySelector('div').remove(), 400)</script>`,
      ],
      [
        'under a fixed footer',
        `<div style="height:calc(100vh - 80px)"></div>${button('Dig')}<div style="height:100vh"></div><footer style="position:fixed;inset:auto 0 0;height:160px;background:tan"></footer>`,
      ],
      [
        'deep in two scrollers',
        `<div style="height:2000px"></div><div style="height:90px;width:200px;overflow:auto"><div style="padding:900px">${button('Dig')}</div></div>`,
      ],
    ])('a button that is %s is pressed', async ([, html], { agent, visit, reported }) => {
      await visit(html);
      expect(await agent.act('ui.activate', role('button', 'Dig'))).toMatchObject(SUCCEEDED);
      await reported(['Dig']);
    });

    test('a read-only field takes no text', async ({ agent, visit }) => {
      await visit('<input aria-label="Plot" value="7" readonly>');
      expect(await agent.act('ui.enterText', role('textbox'), { text: '8' }, BRIEFLY)).toMatchObject(
        failed('target_not_interactable'),
      );
    });
  });

  describe('a blocked thread', () => {
    const BLOCK = 'for (const end = Date.now() + 3000; Date.now() < end; ); report(`free`);';
    const WAITING = { timeoutMs: 20_000 };

    test('the action that blocks it ends as unknown, and the next never lands', async ({ agent, visit, reported }) => {
      await visit(`<button onclick="${BLOCK}">Count</button>${button('Dig')}`);
      await agent.graph();
      const blocking = await agent.start('ui.activate', role('button', 'Count'), null, { timeoutMs: 1500 });
      const next = await agent.start('ui.activate', role('button', 'Dig'), null, { timeoutMs: 1800 });
      expect(await agent.result(blocking)).toMatchObject({ status: 'failed', sideEffectState: 'unknown' });
      expect(await agent.result(next)).toMatchObject({ error: {}, sideEffectState: 'none' });
      expect(await agent.act('ui.read', null, null, WAITING)).toMatchObject(SUCCEEDED);
      await reported(['free']);
    });

    test('no click follows a result that came while mousedown blocked', async ({ agent, visit, reported }) => {
      await visit(button('Dig', `onmousedown="${BLOCK}"`));
      await agent.graph();
      const result = await agent.act('ui.activate', role('button', 'Dig'), null, { timeoutMs: 1500 });
      expect(result).toMatchObject({ status: 'failed', sideEffectState: 'unknown' });
      await agent.act('ui.read', null, null, WAITING);
      await reported(['free']);
    });
  });
});
