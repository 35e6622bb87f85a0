import { expect, vi } from 'vitest';
import { role } from '../support/agent';
import { killBackground } from '../support/background';
import { inEachBrowser } from '../support/browsers';
import { cancelled, failed, SUCCEEDED } from '../support/outcomes';

vi.stubEnv('MOZ_REMOTE_ALLOW_SYSTEM_ACCESS', '1');

const PAGE = ['Sow', 'Water', 'Delete bed']
  .map((name) => `<button onclick="done('${name}')">${name}</button>`)
  .join('');
const NEVER = { verification: { signals: [{ kind: 'text.visible', text: 'Harvest' }], timeoutMs: 50_000 } };
const RESTARTED = { ...cancelled('restarted'), sideEffectState: 'none' };

const resultsOf = (agent, handle) =>
  agent.events.filter(({ type, payload }) => type === 'action.result' && payload.actionHandle === handle);

inEachBrowser({ popup: true }, (test, browser) => {
  test('a dispatched action ends as unknown, and a queued one never runs', async ({
    agent,
    bridge,
    visit,
    reported,
  }) => {
    await visit(PAGE);
    const sowing = { ...NEVER, idempotencyKey: 'sow' };
    const dispatched = await agent.start('ui.activate', role('button', 'Sow'), null, sowing);
    const queued = await agent.start('ui.activate', role('button', 'Water'), null, { idempotencyKey: 'water' });
    await reported(['Sow']);

    await killBackground(bridge.browser, browser);

    expect(await agent.result(dispatched)).toMatchObject({ status: 'failed', sideEffectState: 'unknown' });
    expect(await agent.result(queued)).toMatchObject(RESTARTED);
    const again = await agent.act('ui.activate', role('button', 'Sow'), null, sowing);
    expect(again).toMatchObject(failed('unsafe_retry_refused', 'unknown'));
    await reported(['Sow']);
    expect(await agent.act('ui.activate', role('button', 'Water'), null, { idempotencyKey: 'water' })).toMatchObject(
      SUCCEEDED,
    );
    await reported(['Sow', 'Water']);
    for (const handle of [dispatched, queued]) expect(resultsOf(agent, handle)).toHaveLength(1);
  });

  test('an open confirmation is void, and a finished action is not told again', async ({
    agent,
    bridge,
    visit,
    reported,
  }) => {
    await visit(PAGE);
    const finished = await agent.act('ui.activate', role('button', 'Water'));
    const actionHandle = await agent.start('ui.activate', role('button', 'Delete bed'));
    await agent.event('action.confirmation.request', actionHandle);

    await killBackground(bridge.browser, browser);

    expect(await agent.result(actionHandle)).toMatchObject(RESTARTED);
    expect((await agent.send('action.confirmation.grant', { actionHandle })).payload.code).toBe('bad_request');
    await reported(['Water']);
    const again = await agent.act('ui.activate', role('button', 'Delete bed'));
    expect(again, again.error?.message).toMatchObject({ ...SUCCEEDED, asked: [{}] });
    await reported(['Water', 'Delete bed']);
    for (const handle of [finished.actionHandle, actionHandle]) expect(resultsOf(agent, handle)).toHaveLength(1);
  });
});
