// What a reply tells an agent of a page, and whether the agent can go on from it.
import { expect } from 'vitest';
import { inEachBrowser } from '../support/browsers';
import { environmentFor, refIn, startMcp } from '../support/doors';

/** A list that keeps its nodes and rewrites their words. */
const FILES = `<ul id="list"></ul><button onclick="draw(names.toSpliced(0, 1))">Refresh</button><script>
  function draw(next) {
    window.names = next;
    while (list.children.length > next.length) list.lastChild.remove();
    next.forEach((name, at) => {
      if (!list.children[at]) list.insertAdjacentHTML('beforeend', '<li><button onclick="done(textContent)"></button> 1 kB');
      list.children[at].firstChild.textContent = name;
    });
  }
  draw(['alder.txt', 'birch.txt', 'cedar.txt']);</script>`;

inEachBrowser({}, (test) => {
  test('a button that typing renames and enables is told so, with a reference that works', async ({
    bridge,
    visit,
    reported,
  }) => {
    await visit(`<form onsubmit="return false"><p>Notes</p>
      <textarea aria-label="Note" oninput="go.textContent = 'Show with note'; go.disabled = false"></textarea>
      <button type="button" id="go" disabled onclick="done('shown')">Show</button></form>`);
    const { done } = await startMcp(environmentFor(bridge));
    await done('snapshot');
    const reply = await done('type', { name: 'Note', text: 'Dry' });
    await done('click', { ref: refIn(reply, 'button "Show with note" enabled') });
    await reported(['shown']);
  });

  test('a recycled node gets a new reference, and its old one hits nothing', async ({ bridge, visit, reported }) => {
    await visit(FILES);
    const { call, done } = await startMcp(environmentFor(bridge));
    const alder = refIn(await done('snapshot'), 'button "alder.txt"');
    const reply = await done('click', { name: 'Refresh' });
    expect(reply).toContain(`"birch.txt" in place of ${alder}`);
    expect(reply).toMatch(/rows have shifted, and nothing is new\n.*\nremoved button "alder.txt"/s);
    const stale = await call('act', { action: 'click', ref: alder, options: { timeoutMs: 300 } });
    expect(stale.text).toContain('stale_target');
    await done('click', { ref: refIn(reply, 'button "birch.txt"') });
    await reported(['birch.txt']);
  });

  test('a later snapshot gives no reference another meaning', async ({ bridge, visit, reported }) => {
    await visit(FILES);
    const { call, done } = await startMcp(environmentFor(bridge));
    const first = await done('snapshot');
    const [alder, birch] = ['alder', 'birch'].map((name) => refIn(first, `button "${name}.txt"`));
    await done('click', { name: 'Refresh' });
    const second = await done('snapshot');
    await done('click', { name: 'birch.txt' });
    const stale = await call('act', { action: 'click', ref: alder, options: { timeoutMs: 300 } });
    expect(stale.text).toContain('stale_target');
    expect(await done('read', { ref: birch })).toContain('birch.txt');
    const cedar = refIn(second, 'button "cedar.txt"');
    expect(await done('snapshot', { scope: cedar })).toContain(`${cedar} button "cedar.txt"`);
    await done('click', { ref: cedar });
    await reported(['birch.txt', 'cedar.txt']);
  });

  test.for([
    ['cards in wrappers', '<div><div class=card><p>About NAME</p>BUTTON</div></div>'],
    ['numbered items', '<li><p>1.</p>BUTTON</li>'],
    ['wrapped buttons', '<div>BUTTON</div>'],
  ])('a reference does not follow its node in %s', async ([, item], { bridge, visit, reported }) => {
    const html = (name) =>
      item.replace('NAME', name).replace('BUTTON', `<button onclick="done(textContent)">${name}</button>`);
    await visit(`<div id="list">${html('alder')}${html('birch')}</div><h2><button onclick="list.lastChild.remove();
      for (const { lastChild } of list.querySelectorAll('p, button')) lastChild.data = lastChild.data.replace('alder', 'cedar')">Refresh</button>`);
    const { call, done } = await startMcp(environmentFor(bridge));
    const ref = refIn(await done('snapshot'), 'button "alder"');
    const cedar = refIn(await done('click', { name: 'Refresh' }), 'button "cedar"');
    expect((await call('act', { action: 'click', ref, options: { timeoutMs: 300 } })).text).toContain('stale_target');
    await done('click', { ref: cedar });
    await reported(['cedar']);
  });

  test('a fill goes on after each approval, but not on another page', async ({ bridge, visit }) => {
    await visit(`<input aria-label="Bed" data-uiap-risk="confirm"><input aria-label="Row" data-uiap-risk="confirm">
      <input type="checkbox" aria-label="Mulch"><input aria-label="Note">
      <input type="checkbox" aria-label="Done" data-uiap-risk="confirm" onchange="history.pushState(0, '', '/next')">`);
    const { call, done } = await startMcp(environmentFor(bridge));
    const approve = ({ text }) => call('confirm', { id: /id=(\w+)/.exec(text)[1], approve: true });
    const [bed, row] = (await done('snapshot')).match(/^[a-z]+\d+/gm);
    const asked = await call('fill', { fields: { [bed]: 'North', [row]: '2', Mulch: true } });
    expect((await approve(await approve(asked))).text).toContain('"Mulch" checked');
    const moved = await approve(await call('fill', { fields: { Done: true, Note: 'Dry' } }));
    expect(moved.text).toContain('later fields were left');
    expect(await done('snapshot')).not.toContain('Dry');
  });

  test('a button among others that renames itself keeps its reference', async ({ bridge, visit, reported }) => {
    await visit(`<p style="display: flex"><button>Back</button><button
      onclick="report(textContent); textContent = textContent === 'Play' ? 'Hold' : 'Play'">Play</button>`);
    const { done } = await startMcp(environmentFor(bridge));
    const ref = refIn(await done('snapshot'), 'button "Play"');
    expect(await done('click', { ref })).toContain(`${ref} button "Hold"`);
    await done('click', { ref });
    await reported(['Play', 'Hold']);
  });

  test('what unfolds or fades out is told as it will be', async ({ bridge, visit }) => {
    await visit(`<style>.out { opacity: 0 }</style>
      <button onclick="panel.style.height = '90px'">Details</button>
      <div id="panel" style="height: 0; overflow: hidden; transition: height 20s steps(1)"><p>Clay</p><button>Edit</button></div>
      <div role="dialog" aria-label="Tip" style="position: fixed; right: 0; transition: opacity .4s" ontransitionend="hidden = true">
        <button onclick="parentNode.className = 'out'">Close</button></div>`);
    const { done } = await startMcp(environmentFor(bridge));
    expect(await done('click', { name: 'Details' })).toMatch(/added "Clay"\n.*button "Edit"/);
    expect(await done('click', { name: 'Close' })).toMatch(/removed.*dialog "Tip"/);
  });

  test('what is new comes before what was only drawn anew', async ({ bridge, visit }) => {
    await visit(`<button onclick="draw('<li>Frost tonight')">Refresh</button><ul id="list"></ul><script>
      const draw = (more) => list.innerHTML = Array.from({ length: 60 }, (_, at) => '<li>Bed ' + at).join('') + more;
      draw('');</script>`);
    const { done } = await startMcp(environmentFor(bridge));
    expect(await done('click', { name: 'Refresh' })).toContain('added "Frost tonight"');
  });

  test('a snapshot keeps columns, and lists what a person sees once', async ({ bridge, visit }) => {
    await visit(`<table><tr><th>Bed<th>Crop<th>Year<tr><td>North<td><td>2027<tr><td> <td>Kale<td></table>
      <table><tr><td><td>Layout</table><table><tr><th>Depth<td><input></table>
      <div onclick="" title="Sow"><button>Sow</button></div>
      <p><label>Soil</label> <a href="/help">Help</a> <select><option>Clay</select>
      <p><input aria-label="API key" value="kq8Zr2vXw71m"> <input aria-label="API key name" value="Shed">
      <a href="/log"><x-ago>2027-01-04</x-ago></a>
      <div aria-hidden="true" class="gutter"><div>71</div><div>72</div></div>
      <div style="height: 0; overflow: hidden"><div><p style="position: fixed; bottom: 0">Frost tonight</div></div>
      <div style="height: 0; overflow: hidden"><p>Folded away</div>
      <div style="position: fixed; right: 0"><div class="ui modal"><h2>Move beds</h2></div></div>
      <script>document.querySelector('x-ago').attachShadow({ mode: 'open' }).append('today')</script>`);
    const { done } = await startMcp(environmentFor(bridge));
    const page = await done('snapshot');
    expect(page).toMatch(/"North" \| "" \| "2027"\n "" \| "Kale"\n.*\n "Layout"\n/);
    expect(page.match(/"Sow"/g)).toHaveLength(1);
    for (const line of [
      'link "today"',
      '"Frost tonight"',
      'dialog "Move beds":',
      'combobox "Soil"',
      'textbox "Depth"',
      '= "Shed"',
    ])
      expect(page).toContain(line);
    expect(page).not.toMatch(/"7[12]"|Folded away|kq8Z/);
    expect(await done('snapshot', { query: '2027' })).toMatch(/"North" \| "" \| \w+ text "2027"/);
  });

  test('a deletion names the rows that are ticked, and the answer to its question', async ({ bridge, visit }) => {
    await visit(`<form onsubmit="if (confirm('Sure?')) beds.remove(); return false">
      <table id="beds">${Array.from({ length: 70 }, (_, at) => `<tr><td><input type="checkbox"><td>Bed ${at}`).join('')}</table>
      <button>Delete</button></form>`);
    const { call, done } = await startMcp(environmentFor(bridge));
    expect(await done('click', { role: 'checkbox', within: 'Bed 67' })).toContain('checkbox within "Bed 67"');
    const { text } = await call('click', { name: 'Delete', dialog: 'accept' });
    expect(text).toContain('with "Bed 67" ticked');
    const reply = await done('confirm', { id: /id=(\w+)/.exec(text)[1], approve: true });
    expect(reply).toMatch(/confirm "Sure\?" accepted\nremoved .* and 136 more$/);
  });

  test('a field without a name goes by the text before it, if it is the only one there', async ({ bridge, visit }) => {
    await visit('<p>Bed name: <input><p>Depth <select><option>cm</select><input>');
    const { call, done } = await startMcp(environmentFor(bridge));
    expect(await done('fill', { fields: { 'Bed name': 'North' } })).toContain('textbox = "North"');
    expect((await call('fill', { fields: { Depth: 'cm' } })).text).toContain('target_not_found');
  });

  test('an option that moves between two lists is told', async ({ bridge, visit }) => {
    await visit(`<select multiple id="spare" aria-label="Spare"><option selected>Kale<option>Leek</select>
      <button onclick="sown.append(spare[0])">Move</button><select multiple id="sown" aria-label="Sown"></select>`);
    const { done } = await startMcp(environmentFor(bridge));
    expect(await done('click', { name: 'Move' })).toMatch(/"Spare" options "Leek"\n.*"Sown" = "Kale" options "Kale"/);
  });

  test.for([
    ['shows the choice elsewhere succeeds', '<label><input type=checkbox>Kale', false],
    ['lists the choice succeeds', '<ul><li>Kale', false],
    ['heads a complaint with the choice fails', '<h3>Kale</h3><p>is out of season', true],
    ['complains fails', '<p>Kale is out of season', true],
    ['names the choice in an alert fails', '<p role=alert>Kale', true],
  ])('a list that resets itself and %s', async ([, html, isError], { bridge, visit }) => {
    await visit(`<select aria-label="Add crop" onchange="value = ''; insertAdjacentHTML('afterend', '${html}')">
      <option value=""></option><option>Kale</select>`);
    const { call } = await startMcp(environmentFor(bridge));
    expect(await call('choose', { name: 'Add crop', option: 'Kale' })).toMatchObject({ isError });
  });

  test('a field with suggestions hears of its change only when it is left', async ({ bridge, visit, reported }) => {
    await visit(`<input class="autocomplete" aria-label="Crop" onchange="report(value)" onblur="report('left')">
      <input aria-label="Bed" onchange="report(value)">`);
    const { call, done } = await startMcp(environmentFor(bridge));
    expect((await call('type', { text: 'Ka' })).text).toContain('No field has the focus');
    await done('type', { name: 'Crop', text: 'Ka' });
    await done('type', { text: 'le', append: true });
    await done('type', { name: 'Bed', text: 'North' });
    await reported(['Kale', 'left', 'North']);
  });

  test("a context menu's request names what was right-clicked", async ({ bridge, visit, reported }) => {
    await visit(`<ul oncontextmenu="menu.hidden = false; return false"><li><b>alder.txt</b> 1 kB<li><p>birch.txt<p>2 kB</ul>
      <div role="menu" id="menu" hidden><p role="menuitem" onclick="done('deleted')">Delete</p>
        <p role="none" aria-haspopup="true">Open with</p>
        <p role="menuitem" onclick="menu.hidden = true; document.body.dataset.appTheme = 'dark'">Night</p></div>
      <div role="menu"><p>Project Oak</p><p role="menuitem">Delete project</p></div>`);
    const { call, done } = await startMcp(environmentFor(bridge));
    expect(await done('click', { name: 'birch.txt', right: true })).toContain('menuitem "Open with"');
    const { text } = await call('click', { name: 'Delete' });
    expect(text).toContain('within "birch.txt · 2 kB"');
    await done('confirm', { id: /id=(\w+)/.exec(text)[1], approve: false });
    expect(await done('click', { name: 'Night' })).toContain('effect "theme changed"');
    const other = await call('click', { name: 'Delete project' });
    expect(other.text).toMatch(/^Not done yet(?!.*birch)/);
    await done('confirm', { id: /id=(\w+)/.exec(other.text)[1], approve: false });
    await reported([]);
  });

  test.for([
    ['a plain rule', 'li ul { display: none } li:hover > ul { display: block }'],
    ['a negated one', '@media screen { li:not(:hover) > ul { display: none } }'],
    ['a nested one', 'li { ul { visibility: hidden } &:hover { > ul { visibility: visible } } }'],
  ])('a menu that CSS opens by %s can be used, and is left as it was', async ([, css], { bridge, visit, reported }) => {
    await visit(`<style>${css}</style><ul><li><button>Views</button><ul><li><button>Maps</button>
        <ul><li><button onclick="done('satellite')">Satellite</button></ul></ul></ul>
      <button onclick="done(rules() === first && !document.querySelector('[data-uiap-bridge-hover]'))">Check</button>
      <script>
        const rules = () => [...document.styleSheets[0].cssRules].map(({ cssText }) => cssText).join();
        const first = rules();
      </script>`);
    const { done } = await startMcp(environmentFor(bridge));
    expect(await done('snapshot')).not.toContain('Maps');
    expect(await done('act', { action: 'hover', name: 'Views' })).toContain('button "Maps"');
    await done('act', { action: 'hover', name: 'Maps' });
    await done('click', { name: 'Satellite' });
    await done('click', { name: 'Check' });
    expect(await done('snapshot')).not.toContain('Maps');
    await reported(['satellite', true]);
  });
});
