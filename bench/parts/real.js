// Pages that others wrote: the widget libraries and the wiki of the test suite, which must have been installed for it.
import assert from 'node:assert/strict';
import { readdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { importSource, role, startBridge } from '../bridge.js';
import { table } from '../report.js';
import { floorOf, inMs, medianOf, shown, timeAlone } from '../timing.js';

/** Each step of each library's tasks once, but for the tasks that are meant to fail. */
export async function widgets({ browser, using }) {
  const { pagesOf } = await import('../../test/widgets/bundle.js');
  const site = using(await (await importSource('test/support/site.ts')).startSite());
  site.serve({ '/': '' });
  const ours = using(await startBridge(site.home, browser));
  const timesOf = {};
  for (const app of (await readdir('test/widgets/apps')).filter((file) => file.includes('.'))) {
    const [library] = app.split('.');
    console.error(`${library}…`);
    site.serve(await pagesOf(app));
    await ours.visit(`${site.home}/?${library}`);
    while (!site.reports().some((report) => 'ready' in report)) await sleep(50);
    await ours.graph();
    const tasks = Object.values((await importSource(`test/widgets/tasks/${library}.js`)).default);
    const steps = tasks.filter((task) => task.every(({ outcome }) => outcome?.status !== 'failed'));
    for (const { actionId, ref, args } of steps.flatMap((task) => task.slice(0, -1))) {
      const { median } = await timeAlone({ run: () => ours.act(actionId, ref, args) }, 1);
      timesOf[actionId] = [...(timesOf[actionId] ?? []), { ms: median, library }];
    }
  }
  const floor = await floorOf(ours);
  const lines = Object.entries(timesOf).map(([actionId, times]) => ({
    actionId,
    count: times.length,
    median: medianOf(times.map(({ ms }) => ms)),
    slowest: times.toSorted((a, b) => b.ms - a.ms)[0],
  }));
  return table(
    ['In widget libraries', 'Steps', 'Median', 'Times the floor', 'Slowest'],
    lines
      .sort((a, b) => b.median - a.median)
      .map(({ actionId, count, median, slowest }) => [
        `\`${actionId}\``,
        count,
        inMs(median),
        (median / floor.median).toFixed(1),
        `${inMs(slowest.ms)} in ${slowest.library}`,
      ]),
  );
}

export async function wiki({ browser, using }) {
  const { url } = using(await (await importSource('test/apps/dokuwiki.ts')).startWiki());
  const ours = using(await startBridge(`${url}/doku.php`, browser));
  const load = (round) => ours.visit(`${url}/doku.php?do=login&round=${round}`);
  const steps = {
    'Follow a link, to the next page': {
      before: load,
      run: () => ours.act('ui.activate', role('link', 'Garden club')),
    },
    'First look': { before: load, run: () => ours.graph() },
    'Look again': { run: () => ours.graph() },
    Query: { run: () => ours.graph({ query: 'password' }), after: ({ elements }) => assert(elements.length > 0) },
    Type: { run: (round) => ours.act('ui.enterText', role('textbox', 'Username'), { text: `marta${round}` }) },
    Toggle: { run: () => ours.act('ui.toggle', role('checkbox', 'Remember me')) },
  };
  const lines = [];
  for (const [name, step] of Object.entries(steps)) lines.push({ name, ...(await timeAlone(step, 10)) });
  const floor = await floorOf(ours);
  return table(
    ['In DokuWiki', 'Time', 'Times the floor'],
    lines
      .sort((a, b) => b.median - a.median)
      .map((line) => [line.name, shown(line), (line.median / floor.median).toFixed(1)]),
  );
}
