import { expect } from 'vitest';
import { role } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { failed, SUCCEEDED } from '../support/outcomes';
import { press, textOf } from '../support/popup';

const PLACED = 'style="position: fixed; left: 0; top: 0; width: 200px; height: 100px"';
const waitsForPerson = (agent, handle) =>
  agent.event('action.progress', ({ actionHandle, stage }) => actionHandle === handle && stage === 'waiting_for_user');

async function clickAsPerson({ browser }) {
  const page = await (
    await browser.waitForTarget((each) => each.type() === 'page' && each.url().startsWith('http'))
  ).page();
  await page.waitForSelector('uiap-bridge-overlay');
  await page.mouse.click(100, 50);
}

inEachBrowser({ popup: true }, (test) => {
  test("a control that needs the person carries on after the person's own click", async ({
    agent,
    visit,
    reported,
    bridge,
    popup,
  }) => {
    await visit(`<button ${PLACED} data-uiap-activation="required" onclick="done(event.isTrusted)">Play</button>`);
    const handle = await agent.start('ui.activate', role('button', 'Play'), null, {
      preferredExecutionModes: ['externalDriver', 'semanticUi'],
    });
    expect((await waitsForPerson(agent, handle)).note).toContain('Play');
    await expect.poll(() => textOf(popup)).toContain('Play');
    await reported([]);
    await clickAsPerson(bridge);
    expect(await agent.result(handle)).toMatchObject({ ...SUCCEEDED, sideEffectState: 'applied' });
    await reported([true]);
  });

  test('without the person it fails, and says that the handler ran', async ({ agent, visit, reported, popup }) => {
    await visit(`<button onclick="report('ran'); document.body.requestFullscreen().catch(() => {})">Enlarge</button>`);
    const handle = await agent.start('ui.activate', role('button', 'Enlarge'));
    await waitsForPerson(agent, handle);
    await press(popup, 'Cancel');
    expect(await agent.result(handle)).toMatchObject(failed('user_activation_required', 'unknown'));
    await reported(['ran']);
  });

  test('a refusal after the handler ran goes to the person, and we do not click again', async ({
    agent,
    visit,
    reported,
    bridge,
  }) => {
    await visit(
      `<button ${PLACED} onclick="report(event.isTrusted); if (window.open('/plan')) done('opened')">Plan</button>`,
      { '/plan': 'Plan' },
    );
    const handle = await agent.start('ui.activate', role('button', 'Plan'));
    await waitsForPerson(agent, handle);
    await reported([false]);
    await clickAsPerson(bridge);
    const result = await agent.result(handle);
    expect(result).toMatchObject(SUCCEEDED);
    await reported([false, true, 'opened']);
    await agent.act('x.tabs.close', null, { tabId: result.metadata.changes.tabs[0].tabId });
  });
});
