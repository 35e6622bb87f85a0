// The same steps at ten times the page.
import assert from 'node:assert/strict';
import { instanceId, role, startBridge } from '../bridge.js';
import { table, verdict } from '../report.js';
import { shown, timeAlone } from '../timing.js';

const STEP_GOAL = 2;
const WHOLE_GOAL = 12;

async function readWhole(ours, rows) {
  let graph;
  do graph = await ours.graph({ maxElements: 50_000, cursor: graph?.truncated.cursor });
  while (graph.truncated);
  assert.equal(graph.elements.at(-1).name, `Track ${rows}`);
}

function stepsOn(ours, url, rows) {
  let button;
  async function look() {
    button = instanceId((await ours.graph()).elements.find(({ name }) => name === 'Preview').instanceId);
  }
  const load = (round) => ours.visit(`${url}&round=${round}`);
  return {
    'First look': { rounds: 3, before: load, run: look },
    'Click right after the first look': {
      rounds: 3,
      before: (round) => load(round + 3).then(look),
      run: () => ours.act('ui.activate', button),
    },
    'First whole graph': { rounds: 3, goal: WHOLE_GOAL, before: load, run: () => readWhole(ours, rows) },
    'Look again': { run: look },
    'Click by id': { run: () => ours.act('ui.activate', button) },
    'Click by role and name': { run: () => ours.act('ui.activate', role('button', 'Track 50')) },
    Type: { run: (round) => ours.act('ui.enterText', role('textbox', 'Name'), { text: `Depot ${round}` }) },
  };
}

export async function growth({ pages, browser, using }) {
  const ours = using(await startBridge(pages.urlOf('table'), browser));
  const lines = {};
  for (const rows of [2000, 20_000]) {
    for (const [name, step] of Object.entries(stepsOn(ours, pages.urlOf('widgets', rows), rows))) {
      console.error(`${name}, ${rows} rows…`);
      lines[name] ??= { goal: step.goal ?? STEP_GOAL, times: [] };
      lines[name].times.push(await timeAlone(step, step.rounds ?? 10, { rows }));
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
