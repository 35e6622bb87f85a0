import { setTimeout as sleep } from 'node:timers/promises';

/** Lets a browser finish drawing, so that no tool is timed while it pays for another's turn. */
const REST_MS = 40;

/** Runs the jobs in turns, and gives the median and the 95th percentile of each in ms. A job may bring its own `before`. */
export async function timeInTurns(jobs, rounds) {
  const warmUp = Math.ceil(rounds / 5);
  const times = jobs.map(() => []);
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const [at, { before, run }] of jobs.entries()) {
      await before?.(round);
      await sleep(REST_MS);
      const start = performance.now();
      await run(round);
      if (round >= warmUp) times[at].push(performance.now() - start);
    }
  }
  return times.map((each) => {
    each.sort((a, b) => a - b);
    return { median: each[Math.floor(each.length / 2)], p95: each[Math.floor(each.length * 0.95)] };
  });
}

export const shown = ({ median, p95 }) => `${median.toFixed(1)} (${p95.toFixed(1)})`;

export function printRow(cells) {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHead(cells) {
  console.log();
  printRow(cells);
  printRow(cells.map(() => '---'));
}
