import { expect } from 'vitest';
import { role } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { cancelled, failed, SUCCEEDED } from '../support/outcomes';
import { press, textOf } from '../support/popup';

const BED = `<button onclick="done('deleted')">Delete flower bed</button>`;
const DELETE = role('button', 'Delete flower bed');

inEachBrowser({ popup: true, approvals: 'user' }, (test) => {
  test('only Approve runs a risky action, and once', async ({ agent, visit, reported, popup }) => {
    await visit(BED);
    const actionHandle = await agent.start('ui.activate', DELETE);
    await agent.event('action.confirmation.request', actionHandle);
    const ownGrant = await agent.send('action.confirmation.grant', { actionHandle });
    expect(ownGrant.payload.code).toBe('permission_denied');
    await expect.poll(() => textOf(popup)).toContain('Delete flower bed');
    await reported([]);

    await press(popup, 'Approve');

    expect(await agent.result(actionHandle)).toMatchObject({ ...SUCCEEDED, sideEffectState: 'applied' });
    await reported(['deleted']);
    await expect.poll(() => textOf(popup)).not.toContain('Approve');
  });

  test('Deny runs nothing', async ({ agent, visit, reported, popup }) => {
    await visit(BED);
    const handle = await agent.start('ui.activate', DELETE);
    await press(popup, 'Deny');
    expect(await agent.result(handle)).toMatchObject({ ...failed('confirmation_denied'), status: 'cancelled' });
    await reported([]);
  });

  test('an approval does not cover a form that has changed since', async ({ agent, visit, reported, popup }) => {
    await visit(
      `<form onsubmit="event.preventDefault(); done('paid')"><input aria-label="Amount" value="12"><button>Pay now</button></form>
      <script>fetch('/change').then(() => { document.forms[0][0].value = 1200; report('changed') })</script>`,
      { '/change': () => agent.event('action.confirmation.request').then(() => '') },
    );
    const handle = await agent.start('ui.activate', role('button', 'Pay now'));
    await reported(['changed']);
    await press(popup, 'Approve');
    expect(await agent.result(handle)).toMatchObject(failed('stale_target'));
    await reported(['changed']);
  });

  test('a request that nobody answers expires and leaves the popup', async ({ agent, visit, reported, popup }) => {
    await visit(BED);
    const result = await agent.act('ui.activate', DELETE, null, { answer: 'none', timeoutMs: 1500 });
    expect(result).toMatchObject({ ...cancelled('expired'), sideEffectState: 'none' });
    await expect.poll(() => textOf(popup)).not.toContain('Approve');
    await reported([]);
  });

  test.for([
    ['Continue', SUCCEEDED],
    ['Cancel', cancelled('person')],
  ])('a handoff ends with %s', async ([button, outcome], { agent, visit, popup }) => {
    await visit('<h1>Gate</h1>');
    const handle = await agent.start('x.handoff', null, { note: 'Unlock the gate' });
    await expect.poll(() => textOf(popup)).toContain('Unlock the gate');
    expect((await agent.graph()).elements).toMatchObject([{ name: 'Gate' }]);
    await press(popup, button);
    expect(await agent.result(handle)).toMatchObject({
      ...outcome,
      stages: expect.arrayContaining(['waiting_for_user']),
    });
  });

  test('Stop ends what waits, and Share brings the tab back', async ({ agent, visit, reported, popup }) => {
    await visit(`${BED}<button onclick="done('raked')">Rake</button>`);
    const waiting = await agent.start('ui.activate', DELETE);
    const queued = await agent.start('ui.activate', role('button', 'Rake'));
    await expect.poll(() => textOf(popup)).toContain('Delete flower bed');

    await press(popup, 'Stop');

    for (const handle of [waiting, queued])
      expect(await agent.result(handle)).toMatchObject({ ...cancelled('stopped'), sideEffectState: 'none' });
    expect((await agent.send('web.state.get')).payload).toMatchObject({
      code: 'runtime_unavailable',
      message: expect.stringMatching(/popup and share/),
    });
    await expect.poll(() => textOf(popup)).toContain('No tab is shared');

    await press(popup, 'Share this tab');

    await expect.poll(async () => (await agent.send('web.state.get')).type).toBe('web.state.snapshot');
    expect(await agent.act('ui.activate', role('button', 'Rake'))).toMatchObject(SUCCEEDED);
    await reported(['raked']);
  });

  test('a page that extensions may not enter says so to both', async ({ agent, visit, popup }) => {
    await visit('<h1>Shed</h1>');
    await popup.evaluate(async () => {
      const [{ id }] = await chrome.tabs.query({ active: true, windowType: 'normal' });
      await chrome.tabs.update(id, { url: 'about:blank' });
    });
    await expect.poll(async () => (await agent.act('ui.read')).error?.message).toMatch(/may not enter.*nav\.navigate/);

    await press(popup, 'Stop');

    await expect.poll(() => textOf(popup)).toContain('Go to an ordinary website');
    expect(await textOf(popup)).not.toContain('Share this tab');
  });
});
