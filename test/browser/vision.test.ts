import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { role } from '../support/agent';
import { inEachBrowser } from '../support/browsers';
import { failed, SUCCEEDED } from '../support/outcomes';

const at = (x, y, more = '') =>
  `style="position: absolute; left: ${x}px; top: ${y}px; width: 200px; height: 50px; margin: 0; border: 0; ${more}"`;
const BLACK = [0, 0, 0];

async function photograph(agent) {
  const { returnValue, error } = await agent.act('x.screenshot');
  expect(error).toBeUndefined();
  const { data, width, height } = PNG.sync.read(Buffer.from(returnValue.base64, 'base64'));
  return {
    size: [width, height],
    stated: [returnValue.width, returnValue.height],
    colourAt: (x, y) => [...data.subarray((y * width + x) * 4).subarray(0, 3)],
    point: (x, y) => ({ by: 'point', screenshotId: returnValue.screenshotId, x, y }),
  };
}

inEachBrowser({}, (test) => {
  test('a screenshot hides secrets and foreign frames, also in frames and behind a dialog', async ({
    agent,
    visit,
    reported,
  }) => {
    await visit(
      ({ allowed, foreign }) => `
        <p ${at(0, 0, 'background: #0f0')}></p>
        <input type="password" value="hidden" ${at(0, 100)}>
        <main inert><p data-uiap-sensitive ${at(0, 200)}>phrase</p></main>
        <p ${at(0, 300)}>4012 8888 8888 1881</p>
        <iframe src="${foreign}/plain" ${at(300, 0)}></iframe>
        <iframe src="${allowed}/inner" ${at(300, 100, 'height: 200px')}></iframe>`,
      {
        '/plain': `<script>report('in')</script>`,
        '/inner': `<p ${at(0, 0, 'background: #00f')}></p><input autocomplete="one-time-code" ${at(0, 100, 'width: 100px')}><script>report('in')</script>`,
      },
    );
    await reported(['in', 'in']);
    await agent.act('ui.read', role('textbox'), null, {
      target: { expectedDocumentId: (await agent.graph()).documents.at(-1).documentId },
    });
    const { size, stated, colourAt } = await photograph(agent);
    expect(size).toEqual(stated);
    expect(Math.max(...size)).toBeLessThanOrEqual(1568);
    expect([colourAt(50, 20), colourAt(350, 120), colourAt(600, 500)]).toEqual([
      [0, 255, 0],
      [0, 0, 255],
      [255, 255, 255],
    ]);
    for (const [x, y] of [
      [150, 120],
      [150, 240],
      [70, 309],
      [450, 40],
      [350, 220],
    ])
      expect(colourAt(x, y), `${x}, ${y}`).toEqual(BLACK);
  });

  test('a screenshot hides a field that only its label marks, where the graph has not read it', async ({
    agent,
    visit,
  }) => {
    await visit(`<main inert><label>Security code <input value="4711" ${at(0, 100)}></label></main>`);
    expect((await photograph(agent)).colourAt(150, 120)).toEqual(BLACK);
  });

  test('a point works a canvas, and is reported with its verification', async ({ agent, visit, reported }) => {
    await visit(`<canvas id="map" width="200" height="50" ${at(100, 100)}></canvas><script>
      map.onclick = ({ offsetX: x, offsetY: y }) => { report([x, y]); if (x < 100) map.getContext('2d').fillRect(x, y, 4, 4); };
    </script>`);
    const { point } = await photograph(agent);
    expect(await agent.act('ui.activate', point(130, 120))).toMatchObject({
      ...SUCCEEDED,
      chosenExecutionMode: 'visionAssist',
      metadata: { point: { x: 130, y: 120 } },
    });
    expect(await agent.act('ui.activate', point(250, 120))).toMatchObject(failed('verification_failed', 'unknown'));
    await reported([
      [30, 20],
      [150, 20],
    ]);
  });

  test('a point gets the policy of what lies there, in a frame too', async ({ agent, visit, reported }) => {
    await visit(
      ({ allowed, foreign }) =>
        `<iframe src="${allowed}/inner" ${at(50, 50)}></iframe><iframe src="${foreign}/inner" ${at(50, 200)}></iframe>`,
      {
        '/inner': `<button ${at(0, 0, 'width: 150px; height: 30px')} onclick="report('deleted')"><b>Delete glaze</b></button>`,
      },
    );
    await agent.act('ui.read', role('button', 'Delete glaze'));
    const { point } = await photograph(agent);
    expect((await agent.act('ui.activate', point(125, 65), null, { answer: 'deny' })).error.code).toBe(
      'confirmation_denied',
    );
    expect(await agent.act('ui.activate', point(125, 215))).toMatchObject(failed('cross_origin_unavailable'));
    await reported([]);
  });

  test('a point is refused once its row shows something else', async ({ agent, visit, reported }) => {
    await visit(`<p id="row" ${at(0, 100)}>Stoneware bowl</p><button ${at(300, 90)} onclick="done('opened')">Open</button>
      <button ${at(0, 400)} onclick="row.textContent = 'Porcelain vase'">Next</button>`);
    const { point } = await photograph(agent);
    await agent.act('ui.activate', role('button', 'Next'));
    expect(await agent.act('ui.activate', point(400, 110))).toMatchObject(failed('stale_target'));
    await reported([]);
  });

  test('the presenter shows only when asked, and is in no graph or result', async ({ agent, visit, reported }) => {
    await visit(
      `<button onclick="done(document.querySelector('uiap-bridge-overlay')?.shadowRoot === null)">Turn</button>`,
    );
    const presentation = { ghostCursor: true, highlight: 'spotlight', narration: '<b>Turning</b>', pace: 'humanized' };
    const results = [
      await agent.act('ui.activate', role('button', 'Turn')),
      await agent.act('ui.activate', role('button', 'Turn'), null, { presentation }),
    ];
    expect(results.map(({ metadata }) => metadata.changes.added.map(({ name }) => name))).toEqual([
      ['Done: false'],
      ['Done: true'],
    ]);
    expect(JSON.stringify(await agent.graph())).not.toContain('Turning');
    await reported([false, true]);
  });
});
