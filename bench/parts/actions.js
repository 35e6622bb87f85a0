// Each action by itself, on a small page and with 2,000 rows below it. The bridge throws unless one succeeds.
import { setTimeout as sleep } from 'node:timers/promises';
import { role, stableId, startBridge } from '../bridge.js';
import { table } from '../report.js';
import { floorOf, shown, timeAlone } from '../timing.js';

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
  'x.tabs.open': () => [null, { url: '/?kind=table' }],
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

export async function actions({ pages, browser, using }) {
  const ours = using(await startBridge(pages.urlOf('table'), browser));
  let tabs;
  const act = (actionId, round) => ours.act(actionId, ...jobs[actionId](round, tabs));
  async function prepare(actionId, round) {
    if (preludes[actionId] && !(actionId === 'ui.open' && round === 0)) await act(preludes[actionId], round);
    if (actionId.startsWith('x.tabs.')) tabs = (await ours.act('x.tabs.list')).returnValue.tabs;
    if (actionId === 'x.screenshot') await sleep(CAPTURE_GAP_MS);
  }
  const lines = Object.keys(jobs).map((actionId) => ({ actionId, times: [] }));
  for (const rows of [0, 2000]) {
    await ours.visit(pages.urlOf('widgets', rows));
    for (const { actionId, times } of lines) {
      const job = { before: (round) => prepare(actionId, round), run: (round) => act(actionId, round) };
      times.push(await timeAlone(job, ROUNDS, { rows }));
    }
  }
  const floor = await floorOf(ours);
  const distance = ({ times }) => Math.max(...times.map(({ median }) => median)) / floor.median;
  const rows = lines
    .sort((a, b) => distance(b) - distance(a))
    .map((line) => [`\`${line.actionId}\``, ...line.times.map(shown), distance(line).toFixed(1)]);
  return table(
    ['Action', 'Small page', '2,000 rows', 'Times the floor'],
    [...rows, ['The floor', shown(floor), '', '1.0']],
  );
}
