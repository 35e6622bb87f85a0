// The same steps at ten times the page, apart from the browser's own rendering.

import assert from 'node:assert/strict';
import { instanceId, openWithBrowser, role } from '../bridge.js';
import { table, verdict } from '../report.js';
import { shown, timeAlone } from '../timing.js';
import { lessRendering } from '../tools/rendering.js';

const STEP_GOAL = 2;
const WHOLE_GOAL = 12;

async function readWhole(ours, rows) {
  let graph;
  do graph = await ours.graph({ maxElements: 50_000, cursor: graph?.truncated.cursor });
  while (graph.truncated);
  assert.equal(graph.elements.at(-1).name, `Track ${rows}`);
}

function stepsOn(ours, rows) {
  let button;
  async function look() {
    button = instanceId((await ours.graph()).elements.find(({ name }) => name === 'Preview').instanceId);
  }
  // Other addresses would pile up in the back/forward cache, over which Chromium's collector stalls for seconds.
  const load = () => ours.act('nav.navigate', null, { history: 'reload' });
  return {
    'First look': { rounds: 8, before: load, run: look },
    'Click right after the first look': {
      rounds: 5,
      before: () => load().then(look),
      run: () => ours.act('ui.activate', button),
    },
    'First whole graph': { rounds: 5, goal: WHOLE_GOAL, before: load, run: () => readWhole(ours, rows) },
    'Look again': { run: look },
    'Click by id': { run: () => ours.act('ui.activate', button) },
    'Click by role and name': { run: () => ours.act('ui.activate', role('button', 'Track 50')) },
    Type: { run: (round) => ours.act('ui.enterText', role('textbox', 'Name'), { text: `Depot ${round}` }) },
  };
}

export async function growth({ pages, using }) {
  const ours = using(await openWithBrowser(pages.urlOf('table'), { attach: true }));
  const page = (await ours.browser.pages()).find((each) => each.url() === pages.urlOf('table'));
  const lines = {};
  for (const rows of [2000, 20_000]) {
    await ours.visit(pages.urlOf('widgets', rows));
    for (const [name, step] of Object.entries(stepsOn(ours, rows))) {
      console.error(`${name}, ${rows} rows…`);
      lines[name] ??= { goal: step.goal ?? STEP_GOAL, times: [] };
      lines[name].times.push(await timeAlone(lessRendering(step, page), step.rounds ?? 10, { rows }));
    }
  }
  return table(
    ['Step', '2,000 rows', '20,000 rows', 'Growth', 'Goal'],
    Object.entries(lines).map(([name, { goal, times }]) => {
      const factor = times[1].median / times[0].median;
      return [name, ...times.map(shown), factor.toFixed(1), `${goal}, ${verdict(factor <= goal)}`];
    }),
  );
}
