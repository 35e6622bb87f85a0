import { expect } from 'vitest';
import { role, stableId } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { failed, SUCCEEDED } from '../support/outcomes';

const prefer = (...preferredExecutionModes) => ({ preferredExecutionModes });
const DRIVER = prefer('externalDriver');
const WITNESS = `<button onclick="done([event.isTrusted, document.activeElement === this])">Ring</button>`;
const RING = role('button', 'Ring');

inEachBrowser({}, (test, browser) => {
  const inChrome = test.runIf(browser === 'chrome');

  test('semanticUi brings the focus along, and inputSynthesis is events alone', async ({ agent, visit, reported }) => {
    await visit(WITNESS);
    expect(await agent.act('ui.activate', RING, null, prefer('inputSynthesis'))).toMatchObject({
      ...SUCCEEDED,
      chosenExecutionMode: 'inputSynthesis',
    });
    expect(await agent.act('ui.activate', RING)).toMatchObject({ ...SUCCEEDED, chosenExecutionMode: 'semanticUi' });
    await reported([
      [false, false],
      [false, true],
    ]);
  });

  test('the first preferred mode that can serve is chosen', async ({ agent, visit, reported }) => {
    await visit(WITNESS);
    const result = await agent.act(
      'ui.activate',
      RING,
      null,
      prefer('appAction', 'visionAssist', 'externalDriver', 'semanticUi'),
    );
    expect(result).toMatchObject({
      ...SUCCEEDED,
      chosenExecutionMode: browser === 'chrome' ? 'externalDriver' : 'semanticUi',
    });
    await reported([[browser === 'chrome', true]]);
  });

  test.runIf(browser === 'firefox')('there is no driver', async ({ agent, visit, reported }) => {
    await visit(WITNESS);
    expect(await agent.act('ui.activate', RING, null, DRIVER)).toMatchObject(failed('execution_mode_unavailable'));
    expect((await agent.send('capabilities.get')).payload.executionModes).not.toContain('externalDriver');
    await reported([]);
  });

  inChrome('the driver asks like any mode, types, ticks a styled box and drags', async ({ agent, visit, reported }) => {
    await visit(`
      <button onclick="done('deleted')">Delete kiln</button>
      <input aria-label="Glaze" value="old" onkeyup="if (event.key === 'n') report([event.isTrusted, this.value])">
      <label><input type="checkbox" style="position: absolute; opacity: 0; width: 0" onchange="report(event.isTrusted)"> Fired</label>
      <div id="pot" draggable="true" style="height: 40px">Pot</div>
      <div id="shelf" style="height: 90px" ondragover="return false" ondrop="done('dropped ' + event.isTrusted)">Shelf</div>`);
    expect(
      await agent.act('ui.activate', role('button', 'Delete kiln'), null, { ...DRIVER, answer: 'deny' }),
    ).toMatchObject({ status: 'cancelled' });
    expect(await agent.act('ui.enterText', role('textbox', 'Glaze'), { text: 'Tin' }, DRIVER)).toMatchObject(SUCCEEDED);
    expect(await agent.act('ui.toggle', role('checkbox', 'Fired'), null, DRIVER)).toMatchObject(SUCCEEDED);
    expect(await agent.act('x.drag', stableId('pot'), { to: stableId('shelf') }, DRIVER)).toMatchObject(SUCCEEDED);
    await reported([[true, 'Tin'], true, 'dropped true']);
  });

  inChrome('the driver does not press what slips under its pointer', async ({ agent, visit, reported }) => {
    await visit(`
      <button onmouseover="trap.hidden = false" onclick="done('rang')">Ring</button>
      <button id="trap" hidden style="position: fixed; inset: 0; width: 100%" onclick="done('deleted')">Delete all</button>`);
    expect(await agent.act('ui.activate', RING, null, DRIVER)).toMatchObject({
      status: 'failed',
      error: { code: 'target_not_interactable' },
    });
    await reported([]);
  });

  inChrome('the driver presses no clipboard key', async ({ agent, visit }) => {
    await visit('<input aria-label="Note">');
    const result = await agent.act('x.pressKey', role('textbox', 'Note'), { key: 'Control+v' }, DRIVER);
    expect(result).toMatchObject(failed('action_unsupported'));
  });

  inChrome('the driver, chosen beforehand, may copy and open a window', async ({ agent, visit }) => {
    await visit(
      `<button onclick="navigator.clipboard.writeText('slip')">Copy</button> <button onclick="window.open('/kiln')">Kiln</button>`,
      { '/kiln': '<h1>Kiln</h1>' },
    );
    const copied = await agent.act('ui.activate', role('button', 'Copy'), null, DRIVER);
    expect(copied).toMatchObject({ ...SUCCEEDED, metadata: { changes: { other: ['copied to the clipboard'] } } });
    const opened = await agent.act('ui.activate', role('button', 'Kiln'), null, DRIVER);
    const [tab] = opened.metadata.changes.tabs;
    expect(tab.url).toMatch(/\/kiln$/);
    expect(await agent.act('x.tabs.close', null, { tabId: tab.tabId })).toMatchObject(SUCCEEDED);
  });
});
