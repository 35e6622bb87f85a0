// `npm run simulate`: many schedules on every core, or one with `--seed`, hop by hop.
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { build } from 'vite';

const options = {
  seed: { type: 'string' },
  schedules: { type: 'string', default: '100000' },
  threads: { type: 'string' },
};
const { seed, schedules, threads } = parseArgs({ options }).values;
const outDir = join(import.meta.dirname, '../../node_modules/.cache/simulation');
await build({
  configFile: false,
  publicDir: false,
  logLevel: 'warn',
  build: { ssr: join(import.meta.dirname, 'worker.ts'), outDir },
});

/** A killed background is only cut off, and what it leaves adds up, so each share gets a thread of its own. */
const SHARE = 2000;
const last = Number(seed ?? schedules);
const shares = [];
let next = Number(seed ?? 1);

async function work() {
  while (next <= last && shares.every(({ failures }) => failures.length < 10)) {
    const workerData = { first: next, last: Math.min(next + SHARE - 1, last), isTraced: Boolean(seed) };
    next += SHARE;
    const worker = new Worker(join(outDir, 'worker.js'), { workerData });
    const [share] = await once(worker, 'message');
    shares.push(share);
    await worker.terminate();
    if (!seed) console.error(`Seeds ${workerData.first} to ${workerData.last}: ${share.failures.length} failed`);
  }
}
await Promise.all(Array.from({ length: Number(threads ?? availableParallelism()) }, work));

const total = (read) => shares.reduce((sum, share) => sum + (read(share) ?? 0), 0);
const kinds = [...new Set(shares.flatMap(({ faults }) => Object.keys(faults)))].sort();
const failures = shares.flatMap((share) => share.failures);
for (const line of shares.flatMap(({ lines }) => lines)) console.log(line);
for (const kind of kinds) console.log(`${String(total(({ faults }) => faults[kind])).padStart(8)} ${kind}`);
console.log(
  `${total((each) => each.schedules)} schedules, ${total((each) => each.actions)} actions, ` +
    `${total((each) => Object.values(each.faults).reduce((sum, count) => sum + count, 0))} faults, ${total((each) => each.hops)} hops: ${failures.length} failed`,
);
for (const failure of failures) console.log(failure);
if (failures.length > 0) {
  console.log('To replay one: npm run simulate -- --seed N');
  process.exitCode = 1;
}
