import { test } from 'vitest';
import { testedBrowsers } from '../support/browsers';
import { type Heaps, heapsOf, megabytes } from './heaps';
import { options } from './options';
import { type Block, planBlocks, seeded } from './plan';
import { Workload } from './workload';

/** Enough to fill the bounded buffers: a session remembers 2,000 actions, and the relay 4,000 events. */
const WARM_UP_ACTIONS = 2500 * options.scale;
const ACTIONS = 10_000 * options.scale;
const READINGS = 4;
const MOST_GROWTH = 0.1;
const MOST_RESIDENT_BYTES = 150e6;

/** One content script must last the whole run, and a key is meant to take room for an hour. */
function steady(block: Block): Block {
  const jobs = block.jobs.map((job) => ({ ...job, kind: job.kind === 'link' ? 'press' : job.kind, hasKey: false }));
  return { ...block, jobs, atOnce: 3 };
}

test.concurrent.for(testedBrowsers)('%s: no heap grows with the actions', async (name, { expect, onTestFinished }) => {
  const blocks = planBlocks(seeded(`${options.seed} ${name}`), WARM_UP_ACTIONS + ACTIONS).map(steady);
  const workload = await Workload.start(name, blocks, 1, onTestFinished);
  const { rig, lanes, ledger } = workload;
  const readings: Heaps[] = [];
  let done = 0;
  for (let reading = 0; reading <= READINGS; reading++) {
    const actions = WARM_UP_ACTIONS + (ACTIONS * reading) / READINGS;
    const upTo = Math.round((blocks.length * actions) / (WARM_UP_ACTIONS + ACTIONS));
    await workload.run(blocks.slice(done, upTo));
    done = upTo;
    // Each reading finds the page showing the same rows.
    await workload.run([{ ...(blocks[0] as Block), jobs: [] }]);
    const heaps = await heapsOf(rig, lanes[0]?.tabId ?? -1);
    readings.push(heaps);
    const sizes = Object.entries(heaps).map(([part, bytes]) => `${part} ${megabytes(bytes)}`);
    console.log(`${name}, MB after ${ledger.tally().actions} actions: ${sizes.join('; ')}`);
  }

  const [first, last] = [readings[0], readings.at(-1)] as [Heaps, Heaps];
  for (const part of ['relay', 'background', 'content script'] as const) {
    const growth = last[part] / first[part] - 1;
    console.log(`${name}: the heap of the ${part} grew by ${(100 * growth).toFixed(1)}%`);
    expect.soft(growth, part).toBeLessThan(MOST_GROWTH);
  }
  expect.soft(last['relay at its most resident']).toBeLessThan(MOST_RESIDENT_BYTES);
  expect(ledger.breaches()).toEqual([]);
});
