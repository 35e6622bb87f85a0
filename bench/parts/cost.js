// What sharing a tab costs its person, in Chromium.
import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { openWithBrowser } from '../bridge.js';
import { table, verdict } from '../report.js';
import { medianOf } from '../timing.js';

const IDLE_MS = 30_000;
/** V8 tidies each heap once, 30 to 40 s after it has grown. */
const SETTLING_MS = 50_000;
const REDRAW = { rows: 500, ms: 4000, rounds: 9 };

/** The processor time of the page's process and the extension's, in percent of a core. No debugger is on either. */
async function idleShare(ours, pages) {
  await ours.visit(pages.urlOf('table', 2000));
  await ours.send('web.observe.start');
  await sleep(SETTLING_MS);
  const protocol = await ours.browser.target().createCDPSession();
  async function renderers() {
    const { processInfo } = await protocol.send('SystemInfo.getProcessInfo');
    return new Map(processInfo.filter(({ type }) => type === 'renderer').map(({ id, cpuTime }) => [id, cpuTime]));
  }
  const before = await renderers();
  await sleep(IDLE_MS);
  const seconds = [...(await renderers())].reduce((sum, [id, time]) => sum + time - (before.get(id) ?? 0), 0);
  await ours.close();
  return (seconds * 1000 * 100) / IDLE_MS;
}

/** In percent. The same page runs in turns in the shared tab and on a site that the extension has no part in. */
async function slowdown(ours, shared, url, isObserved) {
  const alone = await ours.browser.newPage();
  await alone.goto(url.replace('127.0.0.1', 'localhost'));
  const ratios = [];
  const redraw = (page) => page.bringToFront().then(() => page.evaluate(`redraw(${REDRAW.ms})`));
  await ours.visit(url);
  if (isObserved) await ours.send('web.observe.start');
  for (let round = 0; round < REDRAW.rounds; round++) {
    await ours.graph({ maxElements: 50_000 });
    const watched = await redraw(shared);
    await ours.graph({ maxElements: 50_000 });
    ratios.push(watched / (await redraw(alone)));
  }
  if (isObserved) await ours.send('web.observe.stop');
  await alone.close();
  return (medianOf(ratios) - 1) * 100;
}

/** By how many MB the JavaScript heap grows when the page is loaded and read whole. Reading begins with the load. */
async function graphMemory(ours, shared, url) {
  const protocol = await shared.createCDPSession();
  async function heap() {
    await protocol.send('HeapProfiler.collectGarbage');
    return (await protocol.send('Runtime.getHeapUsage')).usedSize / 1e6;
  }
  const before = await heap();
  await ours.visit(url);
  await ours.graph({ query: 'Track 20000' });
  return (await heap()) - before;
}

const kilobytesOf = async (script) => (await stat(`dist/chrome/${script}`)).size / 1000;

export async function cost({ pages, using }) {
  const url = pages.urlOf('table');
  const idle = await idleShare(using(await openWithBrowser(url)), pages);
  const ours = using(await openWithBrowser(url, { attach: true }));
  const shared = (await ours.browser.pages()).find((page) => page.url() === url);
  const redrawn = pages.urlOf('redrawn', REDRAW.rows);
  const watched = await slowdown(ours, shared, redrawn, false);
  const observed = await slowdown(ours, shared, redrawn, true);
  // Last, since the huge page stays in the back/forward cache, and slows each collection of that tab's garbage.
  await shared.bringToFront();
  const memory = await graphMemory(ours, shared, pages.urlOf('table', 20_000));
  const lines = [
    ['An idle shared tab of 2,000 rows, share of a core', idle, 1, '%'],
    ['Slowdown of a page that redraws 500 rows in each frame', watched, 10, '%'],
    ['The same while an agent takes deltas', observed, 10, '%'],
    ['Heap for the graph of 20,000 rows', memory, 50, ' MB'],
    ['The content script in each frame, minified', await kilobytesOf('frame.js'), 150, ' kB'],
    [
      'The same with its second part, in a frame that is acted in',
      (await kilobytesOf('frame.js')) + (await kilobytesOf('frame-actions.js')),
      150,
      ' kB',
    ],
  ];
  return table(
    ['Cost', 'Measured', 'Goal'],
    lines.map(([name, value, goal, unit]) => [
      name,
      value.toFixed(1) + unit,
      `${goal}${unit}, ${verdict(value < goal)}`,
    ]),
  );
}
