import { expect } from 'vitest';
import { role } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { BRIEFLY, failed, SUCCEEDED } from '../support/outcomes';

const typing = (name, text) => ({ actionId: 'ui.enterText', target: { ref: role('textbox', name) }, args: { text } });
const pressing = (name, more = {}) => ({ actionId: 'ui.activate', target: { ref: role('button', name) }, ...more });

inEachBrowser({}, (test) => {
  test('a risky step after typing is shown with what was typed, and waits for its grant', async ({
    agent,
    visit,
    reported,
  }) => {
    await visit(`<form method="post" onsubmit="report('paid'); return false">
      <label>Amount <input name="amount"></label><button>Pay now</button></form>`);
    const steps = [typing('Amount', '40'), pressing('Pay now')];
    const { asked, returnValue } = await agent.act('x.batch', null, { steps }, { answer: 'deny' });
    expect(asked).toMatchObject([{ preview: { fields: [{ name: 'Amount', value: '40' }] } }]);
    expect(returnValue.results).toMatchObject([SUCCEEDED, { status: 'cancelled', sideEffectState: 'none' }]);
    await reported([]);
  });

  test('a step finds what the one before has brought, at once or later', async ({ agent, visit }) => {
    await visit(`<input aria-label="Crop" onchange="add('Bed'); this.onchange = null"><script>
      const add = (name) => document.body.insertAdjacentHTML('beforeend', '<input aria-label="' + name + '">');
      addEventListener('change', ({ target }) => target.ariaLabel === 'Bed' && setTimeout(add, 500, 'Depth'));
    </script>`);
    const steps = [typing('Crop', 'Kale'), typing('Bed', 'North'), typing('Depth', '2'), typing('Crop', 'Leek')];
    expect(await agent.act('x.batch', null, { steps })).toMatchObject(SUCCEEDED);
    const values = (await agent.graph()).elements.map(({ state }) => state.textValue);
    expect(values).toEqual(['Leek', 'North', '2']);
  });

  test('a quiet action tells no progress, but still asks', async ({ agent, visit }) => {
    await visit('<button onclick="this.remove()">Delete bed</button>');
    const { stages, asked, status } = await agent.act(
      'x.batch',
      null,
      { steps: [pressing('Delete bed')] },
      { quiet: true },
    );
    expect([stages, asked.length, status]).toEqual([[], 1, 'succeeded']);
  });

  test('a value that the page takes back stops the batch', async ({ agent, visit, reported }) => {
    await visit(`<input aria-label="Crop" onchange="setTimeout(() => { this.value = '' }, 150)">
      <button onclick="report('sown')">Sow</button>`);
    const { returnValue } = await agent.act('x.batch', null, { steps: [typing('Crop', 'Kale'), pressing('Sow')] });
    expect(returnValue.results).toMatchObject([{ error: { code: 'verification_failed' } }]);
    await reported([]);
  });

  test('a look-alike that typing has brought makes the next target ambiguous', async ({ agent, visit, reported }) => {
    await visit(`<input aria-label="Crop" onchange="document.body.append(this.nextElementSibling.cloneNode(true))">
      <button onclick="report('sown')">Sow</button>`);
    const steps = [typing('Crop', 'Kale'), pressing('Sow', BRIEFLY)];
    const { returnValue } = await agent.act('x.batch', null, { steps });
    expect(returnValue.results).toMatchObject([SUCCEEDED, failed('target_ambiguous')]);
    await reported([]);
  });
});
