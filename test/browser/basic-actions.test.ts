import { expect } from 'vitest';
import { role } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { failed, SUCCEEDED } from '../support/outcomes';

inEachBrowser({}, (test) => {
  test('a press is one whole pointer sequence', async ({ agent, visit, reported }) => {
    const types = ['pointerdown', 'mousedown', 'focus', 'pointerup', 'mouseup'];
    const listeners = types.map((type) => `on${type}="report('${type}')"`).join(' ');
    await visit(
      `<button ${listeners} style="margin:90px" onclick="done(document.elementFromPoint(event.x, event.y) === this)">Ring</button>`,
    );
    await agent.act('ui.activate', role('button'));
    await reported([...types, true]);
  });

  test.for([
    ['a textarea', '<textarea>old</textarea>'],
    ['an editor', '<div contenteditable>old</div>'],
  ])('text in %s is replaced, added to and cleared', async ([, html], { agent, visit }) => {
    await visit(html);
    const field = role('textbox');
    const value = async () => (await agent.act('ui.read', field)).returnValue.value;
    expect(await agent.act('ui.enterText', field, { text: 'Möhre 🥕\n<b>豆' })).toMatchObject(SUCCEEDED);
    expect(await agent.act('ui.enterText', field, { text: '!', clear: false })).toMatchObject(SUCCEEDED);
    expect(await value()).toBe('Möhre 🥕\n<b>豆!');
    expect(await agent.act('ui.clearText', field)).toMatchObject(SUCCEEDED);
    expect(await value()).toBe('');
  });

  test('a styled checkbox is toggled only when it must be', async ({ agent, visit, reported }) => {
    await visit(
      '<label><input type="checkbox" style="opacity:0;position:absolute;width:0" onchange="report(this.checked)">Mulch</label>',
    );
    const toggle = async (args) => (await agent.act('ui.toggle', role('checkbox', 'Mulch'), args)).sideEffectState;
    expect([await toggle({ checked: true }), await toggle({ checked: true }), await toggle()]).toEqual([
      'applied',
      'none',
      'applied',
    ]);
    await reported([true, false]);
  });

  test('a form is sent once it is valid, with its values', async ({ agent, visit, reported }) => {
    await visit(
      '<form method="post" action="/note"><input name="crop" aria-label="Crop" required><button name="do" value="keep">Save</button></form>',
      {
        '/note': ({ body, report }) => `${report(body)}`,
      },
    );
    const refused = await agent.act('ui.submit', role('textbox'));
    expect(refused).toMatchObject({ status: 'failed', error: { message: expect.stringContaining('Crop') } });
    await agent.act('ui.enterText', role('textbox'), { text: 'rye' });
    expect(await agent.act('ui.submit', role('textbox'))).toMatchObject(SUCCEEDED);
    await reported(['crop=rye&do=keep']);
  });

  test('Enter in a risky form asks like its button, and a blocked control is left alone', async ({
    agent,
    visit,
    reported,
  }) => {
    await visit(`<form onsubmit="event.preventDefault(); done('sent')"><input aria-label="Count"><button>Place order</button></form>
      <div data-uiap-risk="blocked"><button onclick="done('opened')">Sluice</button></div>`);
    const entered = await agent.act('x.pressKey', role('textbox'), { key: 'Enter' }, { answer: 'deny' });
    expect(entered).toMatchObject({ status: 'cancelled', asked: [{}] });
    expect(await agent.act('ui.activate', role('button', 'Sluice'))).toMatchObject(failed('action_unsupported'));
    await reported([]);
  });

  test('a native confirm is dismissed unless it has an answer', async ({ agent, visit, reported }) => {
    await visit(`<button onclick="confirm('Really?') && done('yes')">Mow</button>`);
    expect((await agent.act('ui.activate', role('button'))).error.detail.dialog).toEqual({
      type: 'confirm',
      message: 'Really?',
    });
    expect(await agent.act('ui.activate', role('button'), { dialog: { accept: true } })).toMatchObject({
      ...SUCCEEDED,
      asked: [{}],
    });
    await reported(['yes']);
  });

  test('navigation goes by path, back and forward', async ({ agent, visit }) => {
    await visit('<h1>Gate</h1>', { '/pond': '<h1>Pond</h1>' });
    for (const [args, text] of [
      [{ url: '/pond' }, 'Pond'],
      [{ history: 'back' }, 'Gate'],
      [{ history: 'forward' }, 'Pond'],
      [{ history: 'reload' }, 'Pond'],
    ]) {
      const result = await agent.act('nav.navigate', null, args);
      expect(result, JSON.stringify([args, result.error])).toMatchObject(SUCCEEDED);
      expect((await agent.act('ui.read')).returnValue.text).toBe(text);
    }
  });
});
