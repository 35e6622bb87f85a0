// Reading and acting on pages of awkward shapes, and the times that it takes to get going.
import assert from 'node:assert/strict';
import { on } from 'node:events';
import { openWithBrowser, role, startBridge } from '../bridge.js';
import { table } from '../report.js';
import { floorOf, inMs, shown, timeAlone } from '../timing.js';

const ROUNDS = 10;
const MOST_RANKED = 8;
const PREVIEW = role('button', 'Preview');

/** The last is timed behind another tab. */
const PAGES = [
  { name: 'Small form', kind: 'table', size: 0 },
  { name: '2,000 rows', kind: 'widgets', size: 2000 },
  { name: '400 levels deep', kind: 'deep', size: 400 },
  { name: '30 frames', kind: 'frames', size: 30 },
  { name: '1,000 shadow roots', kind: 'shadow', size: 1000 },
  { name: 'Feed, 300 lines a second', kind: 'feed', size: 300 },
  { name: 'Hidden tab', kind: 'table', size: 0, isHidden: true },
];

/** Waits for frames too. */
async function loadWhole(ours, url) {
  await ours.visit(url);
  while ((await ours.graph()).documents.some(({ loading, opaque }) => loading || opaque));
}

function stepsOn(ours, url, isHidden) {
  let cursor;
  const click = (more) => ours.act('ui.activate', PREVIEW, null, more);
  return {
    'First look': { rounds: 3, before: (round) => ours.visit(`${url}&round=${round}`), run: () => ours.graph() },
    'Look again': { before: (round) => round === 0 && loadWhole(ours, url), run: () => ours.graph() },
    Query: { run: () => ours.graph({ query: 'remark' }), after: ({ elements }) => assert(elements.length > 0) },
    'Next page': {
      async before() {
        ({ cursor } = (await ours.graph({ maxElements: 2 })).truncated);
      },
      run: () => ours.graph({ cursor }),
    },
    Click: {
      run: () => click(),
      after: ({ metadata }) => assert.match(JSON.stringify(metadata), isHidden ? /Unseen/ : /Count \d+: Preview/),
    },
    Type: { run: (round) => ours.act('ui.enterText', role('textbox', 'Name'), { text: `Depot ${round}` }) },
    'Click with a signal': {
      run: (round) =>
        click({ verification: { signals: [{ kind: 'text.visible', text: `Count ${ROUNDS + round + 1}:` }] } }),
    },
    'Click to its delta': {
      before: (round) => round === 0 && ours.send('web.observe.start'),
      async run() {
        const deltas = on(ours.events, 'web.state.delta');
        const clicking = click();
        for await (const delta of deltas) if (JSON.stringify(delta).includes('Count')) break;
        return { clicking };
      },
      after: ({ clicking }, round) => clicking.then(() => round === ROUNDS - 1 && ours.send('web.observe.stop')),
    },
  };
}

export async function width({ pages, using }) {
  const ours = using(await openWithBrowser(pages.urlOf('table')));
  const floor = await floorOf(ours);
  const cells = [];
  for (const { name, kind, size, isHidden } of PAGES) {
    console.error(`${name}…`);
    if (isHidden) {
      const protocol = await ours.browser.target().createCDPSession();
      await protocol.send('Target.createTarget', { url: 'about:blank' });
    }
    for (const [step, job] of Object.entries(stepsOn(ours, pages.urlOf(kind, size), isHidden)))
      cells.push({ page: name, step, ...(await timeAlone(job, job.rounds ?? ROUNDS, { rows: size })) });
  }
  const on = (name) => cells.filter(({ page }) => page === name);
  const farthest = cells.toSorted((a, b) => b.median - a.median).slice(0, MOST_RANKED);
  return [
    table(
      ['Median', ...on(PAGES[0].name).map(({ step }) => step)],
      PAGES.map(({ name }) => [name, ...on(name).map(({ median }) => inMs(median))]),
    ),
    table(
      [`Farthest from the floor of ${inMs(floor.median)} ms`, 'Time', 'Times the floor'],
      farthest.map((cell) => [`${cell.page}: ${cell.step}`, shown(cell), (cell.median / floor.median).toFixed(1)]),
    ),
  ].join('\n\n');
}

async function timePopup({ browser }) {
  const worker = await (await browser.waitForTarget((target) => target.type() === 'service_worker')).worker();
  const isPopup = (target) => target.url().endsWith('/popup.html');
  const job = {
    async run() {
      await worker.evaluate('chrome.action.openPopup()');
      const popup = await (await browser.waitForTarget(isPopup)).asPage();
      await popup.waitForSelector('main *');
      return popup;
    },
    async after(popup) {
      await Promise.all([new Promise((gone) => browser.once('targetdestroyed', gone)), popup.close()]);
    },
  };
  return timeAlone(job, 5);
}

export async function start({ pages, using }) {
  const url = pages.urlOf('table');
  const rows = [];
  for (const browser of ['chrome', 'firefox']) {
    async function run() {
      const ours = await startBridge(url, browser);
      await ours.graph();
      return ours;
    }
    const time = await timeAlone({ run, after: (ours) => ours.close() }, 3);
    rows.push([`\`open --browser ${browser}\`, to the first graph`, shown(time)]);
  }
  const popup = await timePopup(using(await openWithBrowser(url, { attach: true })));
  return table(['Start', 'Time'], [...rows, ['The popup in Chromium, to its content', shown(popup)]]);
}
