import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { role } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { expecting, failed, SUCCEEDED } from '../support/outcomes';

const SDK = { '/sdk.js': readFileSync('dist/sdk/index.js', 'utf8') };
const app = (script, html = '') => `${html}<script type="module">
  import { declareAction, declareTarget, emitSignal } from '/sdk.js';
  ${script}
</script>`;

const RENAME = app(`declareAction({
  id: 'shelf.label', description: 'Labels a shelf.', risk: 'safe',
  input: { type: 'object', properties: { label: { type: 'string', maxLength: 8, pattern: '^[A-Z]' } }, required: ['label'] },
  success: [{ kind: 'custom', name: 'labelled' }],
  async handler({ label }) { report(label); await fetch('/'); emitSignal('labelled'); return { label }; },
})`);

inEachBrowser({}, (test, browser) => {
  test('a declared action is listed, and runs by its own id and by app.invoke', async ({ agent, visit, reported }) => {
    await visit(RENAME, SDK);
    await expect
      .poll(async () => (await agent.send('capabilities.get')).payload.actions)
      .toContainEqual(
        expect.objectContaining({ id: 'shelf.label', argsSchema: expect.objectContaining({ required: ['label'] }) }),
      );
    const result = await agent.act('shelf.label', null, { label: 'Jugs' });
    expect(result).toMatchObject({
      ...SUCCEEDED,
      chosenExecutionMode: 'appAction',
      asked: [],
      returnValue: { result: { label: 'Jugs' } },
    });
    expect(result.verification.observed).toEqual([{ kind: 'custom', name: 'labelled' }]);
    expect(await agent.act('app.invoke', null, { action: 'shelf.label', input: { label: 'Mugs' } })).toMatchObject(
      SUCCEEDED,
    );
    await reported(['Jugs', 'Mugs']);
  });

  test('input that does not fit never reaches the handler', async ({ agent, visit, reported }) => {
    await visit(RENAME + app(`report('ready')`), SDK);
    await reported(['ready']);
    await expect(agent.act('shelf.label', null, { label: 'Far too long' })).rejects.toThrow(/payload\.args\.label/);
    expect(await agent.act('shelf.label', null, { label: 'jugs' })).toMatchObject(failed('action_unsupported'));
    const batch = await agent.act('x.batch', null, { steps: [{ actionId: 'shelf.label', args: {} }] });
    expect(batch).toMatchObject({
      status: 'failed',
      sideEffectState: 'none',
      error: { detail: { reason: 'invalid_input' } },
    });
    await reported(['ready']);
  });

  test('an action asks unless it is declared harmless, and a declaration hides no risk', async ({
    agent,
    visit,
    reported,
  }) => {
    await visit(
      app(`const declare = (id, more) => declareAction({ id, description: '', handler: () => done(id), ...more });
        declare('shelf.tidy'); declare('shelf.count', { readOnly: true }); declare('shelf.deleteAll', { risk: 'safe' });
        declare('shelf.lock', { risk: 'blocked' }); report('ready')`),
      SDK,
    );
    await reported(['ready']);
    const run = (id) => agent.act(id, null, null, { answer: 'deny' });
    for (const id of ['shelf.tidy', 'shelf.deleteAll'])
      expect((await run(id)).error.code, id).toBe('confirmation_denied');
    expect(await run('shelf.lock')).toMatchObject(failed('action_unsupported'));
    expect(await run('shelf.count')).toMatchObject(SUCCEEDED);
    await reported(['ready', 'shelf.count']);
  });

  test('a handler that throws or does nothing fails, and no click follows', async ({ agent, visit, reported }) => {
    await visit(
      app(
        `declareAction({ id: 'wheel.spin', description: '', risk: 'safe', handler() { report('spun'); throw new Error('jammed') } });
        declareAction({ id: 'wheel.idle', description: '', risk: 'safe', handler() {} }); report('ready')`,
        `<button data-uiap-action="wheel.spin" onclick="done('clicked')">Spin</button>`,
      ),
      SDK,
    );
    await reported(['ready']);
    const thrown = await agent.act('ui.activate', role('button', 'Spin'));
    expect(thrown).toMatchObject({ ...failed('verification_failed', 'unknown'), chosenExecutionMode: 'appAction' });
    expect(thrown.error.message).toContain('jammed');
    expect(await agent.act('wheel.idle')).toMatchObject(failed('verification_failed', 'unknown'));
    expect(
      await agent.act('ui.activate', role('button', 'Spin'), null, { preferredExecutionModes: ['semanticUi'] }),
    ).toMatchObject(SUCCEEDED);
    await reported(['ready', 'spun', 'clicked']);
  });

  test('the app resolves custom targets and emits signals', async ({ agent, visit, reported }) => {
    await visit(
      app(
        `declareTarget('newest', () => document.querySelector('button:last-of-type')); onclick = () => emitSignal('opened')`,
        `<button onclick="report('old')">Open</button><button onclick="report('new')">Open</button>`,
      ),
      SDK,
    );
    await agent.send('web.observe.start');
    const result = await agent.act(
      'ui.activate',
      { by: 'custom', value: 'newest' },
      null,
      expecting({ kind: 'custom', name: 'opened' }),
    );
    expect(result).toMatchObject(SUCCEEDED);
    expect(await agent.event('web.signal', ({ signal }) => signal.kind === 'custom')).toEqual({
      signal: { kind: 'custom', name: 'opened' },
    });
    await reported(['new']);
  });

  test.runIf(browser === 'chrome')('WebMCP tools are app actions', async ({ agent, visit, reported }) => {
    await visit(`<script type="module">
      const inputSchema = { type: 'object', properties: { n: { type: 'number' } } };
      await document.modelContext.registerTool({ name: 'double', description: 'Doubles.', inputSchema, annotations: { readOnlyHint: true }, execute: async ({ n }) => ({ twice: 2 * n }) });
      await document.modelContext.registerTool({ name: 'stack', description: 'Stacks.', inputSchema, execute: async ({ n }) => done(n) });
      report('ready');
    </script>`);
    await reported(['ready']);
    expect(await agent.act('double', null, { n: 4 })).toMatchObject({
      ...SUCCEEDED,
      asked: [],
      returnValue: { result: { twice: 8 } },
    });
    expect(await agent.act('stack', null, { n: 3 })).toMatchObject({ ...SUCCEEDED, asked: [{ actionId: 'stack' }] });
    await reported(['ready', 3]);
  });
});
