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

const step = seed ? 1 : Number(threads ?? availableParallelism());
const shares = await Promise.all(
  Array.from({ length: step }, async (_, at) => {
    const share = seed ? { first: Number(seed), count: 1 } : { first: 1 + at, count: Number(schedules) - at };
    const worker = new Worker(join(outDir, 'worker.js'), { workerData: { ...share, step, isTraced: Boolean(seed) } });
    const [result] = await once(worker, 'message');
    await worker.terminate();
    return result;
  }),
);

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
