import { setTimeout as sleep } from 'node:timers/promises';

/** Lets a browser finish drawing a page of so many rows, so that no turn is timed while it pays for the last. */
const restMsFor = (rows) => 40 + rows / 50;
/** A job has this many turns unless that takes three times its allowance. */
const FEWEST_TURNS = 3;

/** In a fixed order, one job would always follow the same other, and pay for what that leaves to do. */
const shuffled = (jobs) =>
  jobs
    .map((job) => [Math.random(), job])
    .sort(([a], [b]) => a - b)
    .map(([, job]) => job);

const quantileOf = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
export const medianOf = (values) => quantileOf(values, 0.5);

/**
 * Runs the jobs in turns, and gives each one's median and 95th percentile in ms, less a fifth as warm-up. A job has a
 * timed `run(round)`, and may have a `before(round)`, an `after(what run gave, round)` and an `excusedMs()` to take off
 * the last run. One that has used up `allowanceMs` sits out the other rounds.
 */
export async function timeInTurns(jobs, rounds, { rows = 0, allowanceMs = Number.POSITIVE_INFINITY } = {}) {
  const players = jobs.map((job) => ({ ...job, times: [], spentMs: 0 }));
  for (let round = 0; round < rounds; round++) {
    const playing = players.filter(({ spentMs }) => spentMs < allowanceMs * (round < FEWEST_TURNS ? 3 : 1));
    for (const player of shuffled(playing)) {
      const began = performance.now();
      await player.before?.(round);
      await sleep(restMsFor(rows));
      const start = performance.now();
      const told = await player.run(round);
      const tookMs = performance.now() - start;
      player.times.push(tookMs - ((await player.excusedMs?.()) ?? 0));
      player.spentMs += performance.now() - began;
      await player.after?.(told, round);
    }
  }
  return players.map(({ times }) => {
    const warm = times.slice(Math.floor(times.length / 5));
    return { median: medianOf(warm), p95: quantileOf(warm, 0.95), runs: times.length };
  });
}

export async function timeAlone(job, rounds, options) {
  return (await timeInTurns([job], rounds, options))[0];
}

/** A trip to the extension's background and back, with no work in the page. */
export const floorOf = (session) => timeAlone({ run: () => session.send('session.ping') }, 30);

export const inMs = (ms) => ms.toLocaleString('en', { maximumFractionDigits: ms < 100 ? 1 : 0 });
export const shown = ({ median, p95 }) => `${inMs(median)} (${inMs(p95)})`;
