// Each action by itself, on a small page and with 2,000 rows below it. The bridge throws unless one succeeds.
import { role, stableId } from './bridge.js';
import { printHead, printRow, shown, timeInTurns } from './timing.js';

const ROUNDS = 15;
const NAME = role('textbox', 'Name');
const either = (round, a, b) => (round % 2 ? a : b);

/** By action: its target and args in a round, and any action that must come before. */
const jobs = {
  'ui.read': () => [NAME],
  'ui.focus': (round) => [either(round, NAME, role('textbox', 'Town'))],
  'ui.highlight': () => [NAME],
  'ui.activate': () => [role('button', 'Preview')],
  'ui.enterText': (round) => [NAME, { text: `Depot ${round}` }],
  'ui.clearText': () => [NAME],
  'ui.setValue': (round) => [role('slider', 'Weight'), { value: round }],
  'ui.choose': (round) => [role('combobox', 'Carrier'), { option: either(round, 'Rail', 'Road') }],
  'ui.toggle': () => [role('checkbox', 'Fragile')],
  'ui.expand': () => [role('button', 'Terms')],
  'ui.collapse': () => [role('button', 'Terms')],
  'ui.close': () => [role('dialog', 'Help')],
  'ui.scrollIntoView': (round) => [stableId(either(round, 'first', 'last'))],
  'ui.scroll': (round) => [stableId('log'), { to: either(round, 'top', 'bottom') }],
  'ui.submit': () => [role('textbox', 'Lookup')],
  'x.pressKey': () => [role('textbox', 'Lookup'), { key: 'Enter' }],
  'x.hover': (round) => [role('button', either(round, 'North', 'South'))],
  'x.drag': () => [stableId('crate'), { to: stableId('van') }],
  'x.upload': (round) => [
    role('button', 'Waybill'),
    { files: [{ name: `${round}.txt`, mimeType: 'text/plain', base64: '' }] },
  ],
  'x.wait': () => [null, null, { verification: { signals: [{ kind: 'text.visible', text: 'Depot' }] } }],
  'x.batch': () => [
    null,
    { steps: Array(2).fill({ actionId: 'ui.toggle', target: { ref: role('checkbox', 'Fragile') } }) },
  ],
  'ui.open': () => [role('button', 'Help')],
  'nav.navigate': () => [null, { history: 'reload' }],
};

/** What brings the page to where the action has something to do. */
const preludes = {
  'ui.clearText': 'ui.enterText',
  'ui.expand': 'ui.collapse',
  'ui.collapse': 'ui.expand',
  'ui.close': 'ui.open',
  'ui.open': 'ui.close',
};

export async function timeActions(ours, pages) {
  const act = (actionId, round) => {
    const [ref, args, more] = jobs[actionId](round);
    return ours.act(actionId, ref, args, more);
  };
  const columns = [];
  for (const rows of [0, 2000]) {
    await ours.act('nav.navigate', undefined, { url: pages.urlOf(rows, 'widgets') });
    const column = new Map();
    for (const actionId of Object.keys(jobs)) {
      const prelude = preludes[actionId];
      const before = (round) => prelude && !(actionId === 'ui.open' && round === 0) && act(prelude, round);
      const [time] = await timeInTurns([{ before, run: (round) => act(actionId, round) }], ROUNDS);
      column.set(actionId, shown(time));
    }
    columns.push(column);
  }
  printHead(['Action', 'Small page', '2,000 rows']);
  for (const actionId of Object.keys(jobs))
    printRow([`\`${actionId}\``, ...columns.map((column) => column.get(actionId))]);
}
