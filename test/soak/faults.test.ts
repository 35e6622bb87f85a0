import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import type { BrowserName } from '../../src/cli/browsers';
import { testedBrowsers } from '../support/browsers';
import { FAULTS } from './faults';
import { heapsOf, megabytes } from './heaps';
import { BREACHES } from './ledger';
import { options } from './options';
import { planBlocks, planFaults, seeded } from './plan';
import type { Struck } from './striker';
import { Workload } from './workload';

const ACTIONS_PER_BROWSER = 5000;
/** An effect that is late must still be counted. */
const LAST_WORDS_MS = 40_000;
const AFTERMATH_MS = 2000;
const PROGRESS_EVERY_MS = 30_000;
/** A runtime that called everything `unknown` would never be wrong. Each fault may cost both agents an action or two. */
const MOST_UNKNOWN_PER_FAULT = 2;

async function soak(name: BrowserName) {
  const random = seeded(`${options.seed} ${name}`);
  const blocks = planBlocks(random, ACTIONS_PER_BROWSER * options.scale);
  const faults = FAULTS.filter((fault) => options.faults.some((text) => fault.name.toLowerCase().includes(text)));
  planFaults(random, blocks, faults, options.scale);
  const workload = await Workload.start(name, blocks, 2, onTestFinished);
  const { rig, lanes, ledger, striker } = workload;
  const tell = () =>
    console.log(
      `${name}: ${ledger.tally().actions} actions, ${striker.struck.length} faults; latest: ${striker.latest}`,
    );
  const progress = setInterval(tell, PROGRESS_EVERY_MS).unref();
  // Before the test's own limit, so that the counts so far are printed.
  const overdue = sleep(options.limitMs - LAST_WORDS_MS, undefined, { ref: false }).then(() => {
    throw new Error('Time ran out');
  });
  const heaps = await Promise.race([workload.run(blocks), overdue])
    .then(() => sleep(AFTERMATH_MS))
    .then(() => heapsOf(rig, lanes[0]?.tabId ?? -1))
    .catch((error) => console.error(`${name} broke off, last struck by "${striker.latest}":`, error));
  clearInterval(progress);
  return { name, struck: striker.struck, breaches: ledger.breaches(), tally: ledger.tally(), heaps };
}

type Run = Awaited<ReturnType<typeof soak>>;

function recoveryOf(struck: Struck[]): string {
  const times = struck.map(({ recoveryMs }) => recoveryMs).sort((a, b) => a - b);
  return times.length === 0 ? '' : `${times[times.length >> 1]} / ${times.at(-1)}`;
}

function printFaults(runs: Run[]): void {
  const all = runs.flatMap(({ struck }) => struck);
  const rows = [...new Set(all.map(({ name }) => name))].sort().map((fault) => {
    const only = (struck: Struck[]) => struck.filter(({ name }) => name === fault);
    const times = runs.map(({ name, struck }) => [name, recoveryOf(only(struck))]);
    return [fault, { count: only(all).length, ...Object.fromEntries(times) }];
  });
  console.log('Faults, and the ms until both agents read their pages again (median / most)');
  console.table(Object.fromEntries(rows));
}

function printCounts(runs: Run[]): void {
  const columns = runs.map(({ tally, struck, breaches, heaps }): Record<string, number> => {
    const counts = BREACHES.map((kind) => [kind, breaches.filter(({ breach }) => breach === kind).length]);
    const memory = Object.entries(heaps ?? {}).map(([part, bytes]) => [`MB: ${part}`, megabytes(bytes)]);
    return { ...tally, faults: struck.length, ...Object.fromEntries([...counts, ...memory]) };
  });
  const rows = [...new Set(columns.flatMap(Object.keys))].map((row) => [
    row,
    Object.fromEntries(runs.map(({ name }, at) => [name, columns[at]?.[row]])),
  ]);
  console.table(Object.fromEntries(rows));
}

test(`no action is lost, doubled, unapproved or misreported (seed ${options.seed})`, async () => {
  const runs = await Promise.all(testedBrowsers.map(soak));
  printFaults(runs);
  printCounts(runs);
  for (const { name, breaches, heaps, tally, struck } of runs) {
    expect.soft(breaches, name).toEqual([]);
    expect.soft(heaps, `${name} came to the end`).toBeDefined();
    expect.soft(tally['ended as unknown'], name).toBeLessThanOrEqual(MOST_UNKNOWN_PER_FAULT * struck.length);
  }
});
