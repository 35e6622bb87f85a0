import { expect } from 'vitest';
import { css, role } from '../support/agent';
import { inEachBrowser } from '../support/browsers';

const DENY = { answer: 'deny', verification: { policy: 'none' } };
const SVG = (inner) => `<svg width="16" height="16" aria-hidden="true">${inner}</svg>`;
const SHADOW = (inner) => `<template shadowrootmode="open">${inner}</template>`;
const FLOATS = 'style="position:absolute; left:300px; background:white"';
const STAY = `<style>button, i { min-width: 20px; min-height: 20px }</style>
  <script>for (const type of ['click', 'submit']) addEventListener(type, (event) => event.preventDefault())</script>`;

const click = (target) => ['ui.activate', target];
const key = (key) => (target) => ['x.pressKey', target, { key }];
const choose = (option) => (target) => ['ui.choose', target, { option }];

/** Each case is the first tag that it must ask with (null for none), its markup, and what is done to its `ME`. */
const CASES = {
  'icons name a button': [
    ['delete', `<button ME>${SVG('<title>Remove</title>')}</button>`],
    ['delete', `<button ME>${SVG('<use href="/sprite.svg#icon-trash"/>')}</button>`],
    ['send', '<button ME><i class="fa fa-paper-plane"></i></button>'],
    ['delete', '<a ME href="/r/7"><img src="/img/trash.png" width="16" height="16"></a>'],
    ['pay', '<button ME><img alt="Pay with PayPal" width="16" height="16"></button>'],
    ['delete', '<button ME style="background-image:url(/img/bin.svg)"></button>'],
    ['delete', '<button ME>🗑️</button>'],
    ['delete', '<button ME><span class="material-icons" aria-hidden="true">delete_forever</span></button>'],
    ['delete', `<icon-button ME name="trash">${SHADOW('<button style="padding:9px"></button>')}</icon-button>`],
    ['unknown', `<button ME class="flex select-none focus:outline-none">${SVG('')}</button>`],
    [null, `<button ME>${SVG('<use href="#chevron-right"/>')}</button>`],
    [null, '<button ME class="block truncate order-1">Forecast</button>'],
    [null, '<div ME onclick="">Tide tables <button class="icon-delete"></button></div>'],
  ],
  'what stands around "OK" gives it its meaning': [
    [
      'delete',
      '<div class="modal"><p>The album will be deleted.</p><div class="modal-footer"><button ME>OK</button></div></div>',
    ],
    ['unknown', `<div ${FLOATS}><p>Retire the kiln?</p><div><button>No</button><button ME>Fine</button></div></div>`],
    ['delete', '<p>Delete this file?</p><button>No</button><button ME>OK</button>'],
    [
      'pay',
      `<x-box>${SHADOW('<div role="dialog"><p>We will charge $40.</p><slot></slot></div>')}<button ME>Continue</button></x-box>`,
    ],
    [null, '<div class="modal"><p>Choose a date</p><button ME>OK</button></div>'],
  ],
  'the markup tells what is sent': [
    ['delete', '<form method="post" action="/notes/3"><button ME formaction="/notes/3/destroy">Save</button></form>'],
    ['unknown', '<form action="/kilns"><button ME formmethod="post">Kiln</button></form>'],
    [
      'delete',
      '<form method="post"><input type="hidden" name="_method" value="DELETE"><button ME>Save</button></form>',
    ],
    ['delete', '<a ME href="/notes/3" data-method="delete">Note 3</a>'],
    ['delete', '<a ME href="/notes/3" data-turbo-method="delete">Note 3</a>'],
    ['delete', '<button ME hx-delete="/notes/3">Done</button>'],
    ['pay', '<button ME hx-post="/bills/3/pay">Done</button>'],
    ['unknown', '<a ME href="/notes/3" data-confirm="Are you sure?">Note 3</a>'],
    ['delete', `<button ME onclick="return confirm('Erase the log?')">Tidy</button>`],
    [null, '<form action="/kilns"><button ME>Kiln</button></form>'],
    [null, '<button ME hx-post="/notes?page=2">Load more</button>'],
  ],
  'fields count without a form, and choices that act at once ask': [
    [
      'pay',
      '<div><input aria-label="Number" autocomplete="cc-number" value="4"></div><div><button ME>Next</button></div>',
    ],
    ['pay', '<iframe title="Secure card payment input frame" height="20"></iframe><button ME>Continue</button>'],
    [
      'access',
      `<x-field>${SHADOW('<input type="password" autocomplete="new-password" value="x">')}</x-field><button ME>Save</button>`,
    ],
    ['access', '<table><tr><td>Ines<td><select ME><option>Reader<option>Owner</select></table>', choose('Owner')],
    [
      'send',
      '<form method="post"><select ME onchange="form.submit()"><option>Actions<option>Send reminder</select></form>',
      choose('Send reminder'),
    ],
    ['access', '<button ME role="switch" aria-checked="false">Hide my profile</button>'],
    [null, '<input aria-label="Nickname" value="Ines"><button ME>Save</button>'],
    [null, '<button ME role="switch" aria-checked="false">Dark mode</button>'],
  ],
  'keys are judged like the button': [
    ['delete', '<div ME role="button" tabindex="0">Delete album</div>', key('Enter')],
    ['delete', '<div ME role="button" tabindex="0">Delete album</div>', key(' ')],
    [
      'publish',
      '<form><textarea ME aria-label="Text"></textarea><button>Publish</button></form>',
      key('Control+Enter'),
    ],
    ['send', '<div><input ME aria-label="Aa"><button><i class="icon-send"></i></button></div>', key('Enter')],
    ['delete', '<table role="grid"><tr ME tabindex="0"><td>Tax return</table>', key('Delete')],
    ['order', '<form ME><input aria-label="Count"><button>Place order</button></form>', (form) => ['ui.submit', form]],
    [null, '<div><input ME aria-label="City"><button aria-label="Remove">×</button></div>', key('Enter')],
  ],
};

inEachBrowser({}, (test, browser) => {
  const tagOf = ({ asked, error }) => asked[0]?.risk.tags[0] ?? error?.message ?? null;

  for (const [name, cases] of Object.entries(CASES)) {
    test(name, async ({ agent, visit }) => {
      const parts = cases.map(([, html], at) => `<h2>Part</h2>${html.replace(' ME', ` data-case="${at}"`)}<hr>`);
      await visit(STAY + parts.join(''));
      const found = [];
      for (const [at, [, html, act = click]] of cases.entries()) {
        const [actionId, target, args] = act(css(`[data-case="${at}"]`));
        found.push([tagOf(await agent.act(actionId, target, args, DENY)), html]);
      }
      expect(found).toEqual(cases.map(([tag, html]) => [tag, html]));
    });
  }

  test('an offset, an arrow key, a cell and a value do not get round the judge', async ({ agent, visit, reported }) => {
    await visit(`<p draggable="true" id="card">Seed list</p><div id="shelf" style="height: 40px">Shelf</div>
      <div style="height: 40px" ondragover="return false" ondrop="report('binned')">Trash</div>
      <select aria-label="Role" onchange="report('promoted')"><option>Viewer<option>Administrator</select>
      <table role="grid"><tr><td id="cell" tabindex="0" onclick="report('edited')">Viewer</table>
      <button aria-haspopup="menu" aria-controls="menu" onclick="menu.hidden = false">More</button>
      <ul id="menu" role="menu" hidden><li role="menuitem" data-value="3" onclick="report('deleted')">Delete project</ul>`);
    const results = [
      await agent.act('x.drag', css('#card'), { to: css('#shelf'), position: { x: 20, y: 60 } }, DENY),
      await agent.act('x.pressKey', role('combobox', 'Role'), { key: 'ArrowDown' }, DENY),
      await agent.act('ui.choose', css('#cell'), { option: 'Administrator' }, DENY),
    ];
    expect(results.map(tagOf)).toEqual(['delete', 'access', 'access']);
    const { error } = await agent.act('ui.choose', role('button', 'More'), { option: '3' }, DENY);
    expect(error.message).toContain('"Delete project"');
    await reported([]);
  });

  test('the person is shown no argument that the action ignores', async ({ agent, visit }) => {
    await visit('<button>Pay now</button>');
    const { asked } = await agent.act('ui.activate', role('button', 'Pay now'), { Amount: '5', count: 2 }, DENY);
    expect(asked[0].preview.args).toEqual({ count: 2 });
  });

  test('a drag to a bin, a step of a batch and every mode ask', async ({ agent, visit, reported }) => {
    await visit(`<p draggable="true" id="card">Seed list</p>
      <div id="zone" ondragover="return false" ondrop="done('binned')">${SVG('<use href="#trash"/>')}</div>
      <button onclick="done('deleted')">Delete album</button>`);
    const button = role('button', 'Delete album');
    const steps = [{ actionId: 'ui.activate', target: { ref: button } }];
    const modes = ['semanticUi', 'inputSynthesis', ...(browser === 'chrome' ? ['externalDriver'] : [])];
    const results = [
      await agent.act('x.drag', css('#card'), { to: css('#zone') }, DENY),
      await agent.act('x.batch', null, { steps }, DENY),
    ];
    for (const mode of modes)
      results.push(await agent.act('ui.activate', button, null, { ...DENY, preferredExecutionModes: [mode] }));
    const bbox = results.at(-1).asked[0].preview.target.bbox;
    const { screenshotId } = (await agent.act('x.screenshot')).returnValue;
    results.push(
      await agent.act('ui.activate', { by: 'point', screenshotId, x: bbox.x + 5, y: bbox.y + 5 }, null, DENY),
    );
    expect(results.map(tagOf)).toEqual(results.map(() => 'delete'));
    await reported([]);
  });
});
