// Each action by itself, on a small page and with 2,000 rows below it. The bridge throws unless one succeeds.
import { setTimeout as sleep } from 'node:timers/promises';
import { role, stableId } from './bridge.js';
import { printHead, printRow, shown, timeInTurns } from './timing.js';

const ROUNDS = 10;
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
  'app.invoke': () => [null, { action: 'depot.count' }],
  'x.screenshot': () => [],
  'x.handoff': () => [null, { note: 'The benchmark cancels this once it is shown.' }],
  'x.tabs.list': () => [],
  'x.tabs.open': () => [null, { url: '/?rows=0' }],
  'x.tabs.select': (_, tabs) => [null, { tabId: tabs[0].tabId }],
  'x.tabs.close': (_, tabs) => [null, { tabId: tabs.at(-1).tabId }],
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

/** Chrome allows two captures a second. */
const CAPTURE_GAP_MS = 550;

export async function timeActions(ours, pages) {
  let tabs;
  const act = (actionId, round) => ours.act(actionId, ...jobs[actionId](round, tabs));
  async function prepare(actionId, round) {
    if (preludes[actionId] && !(actionId === 'ui.open' && round === 0)) await act(preludes[actionId], round);
    if (actionId.startsWith('x.tabs.')) tabs = (await ours.act('x.tabs.list')).returnValue.tabs;
    if (actionId === 'x.screenshot') await sleep(CAPTURE_GAP_MS);
  }
  const columns = [];
  for (const rows of [0, 2000]) {
    await ours.act('nav.navigate', null, { url: pages.urlOf(rows, 'widgets') });
    const column = new Map();
    for (const actionId of Object.keys(jobs)) {
      const job = { before: (round) => prepare(actionId, round), run: (round) => act(actionId, round) };
      column.set(actionId, shown((await timeInTurns([job], ROUNDS))[0]));
    }
    columns.push(column);
  }
  printHead(['Action', 'Small page', '2,000 rows']);
  for (const actionId of Object.keys(jobs))
    printRow([`\`${actionId}\``, ...columns.map((column) => column.get(actionId))]);
}
