// The same jobs for us and for playwright-core, in turns. Each must show that it learnt the page's new count.
import assert from 'node:assert/strict';
import { role } from './bridge.js';
import { FIELDS } from './pages.js';
import { printHead, printRow, shown, timeInTurns } from './timing.js';

const showsCount = (told, round) => assert.match(told, new RegExp(`Count ${round + 1}\\b`));

function jobsOf(ours, peer) {
  const snapshot = () => peer.locator('body').ariaSnapshot();
  const peerClick = (name) => peer.getByRole('button', { name, exact: true }).click();
  const click = (name) => [
    {
      run: async (round) =>
        showsCount(JSON.stringify((await ours.act('ui.activate', role('button', name))).metadata), round),
    },
    {
      run: (round) =>
        peerClick(name)
          .then(snapshot)
          .then((told) => showsCount(told, round)),
    },
  ];
  const step = (actionId, ref, args) => ({ actionId, target: { ref }, args });
  const fill = [
    {
      async run(round) {
        const steps = FIELDS.map((name) => step('ui.enterText', role('textbox', name), { text: `${name} ${round}` }));
        steps.push(step('ui.activate', role('button', 'Preview')));
        showsCount(JSON.stringify((await ours.act('x.batch', null, { steps })).returnValue), round);
      },
    },
    {
      async run(round) {
        for (const name of FIELDS) await peer.getByRole('textbox', { name, exact: true }).fill(`${name} ${round}`);
        showsCount(await peerClick('Preview').then(snapshot), round);
      },
    },
  ];
  const whole = [
    {
      before: () => ours.act('nav.navigate', null, { history: 'reload' }),
      run: async () => assert.equal((await ours.graph({ maxElements: 50_000 })).elements.at(-1).name, 'Track 2000'),
    },
    { before: () => peer.reload(), run: async () => assert.match(await snapshot(), /Track 2000/) },
  ];
  return [
    { name: 'Click and learn, small form', rows: 0, rounds: 100, pair: click('Preview') },
    { name: 'Fill ten fields, click and learn', rows: 0, rounds: 30, pair: fill },
    { name: 'Click and learn, 2,000 rows', rows: 2000, rounds: 20, pair: click('Track 1500') },
    { name: 'Whole graph of a fresh page, 2,000 rows', rows: 2000, rounds: 5, pair: whole },
  ];
}

export async function timeSideBySide(ours, peer, pages) {
  printHead(['Job', 'UIAP Bridge', 'playwright-core', 'Ratio']);
  for (const { name, rows, rounds, pair } of jobsOf(ours, peer)) {
    const url = pages.urlOf(rows);
    await ours.act('nav.navigate', null, { url });
    await ours.graph();
    await peer.goto(url);
    await peer.locator('body').ariaSnapshot();
    const [us, them] = await timeInTurns(pair, rounds);
    printRow([name, shown(us), shown(them), (us.median / them.median).toFixed(3)]);
  }
}
