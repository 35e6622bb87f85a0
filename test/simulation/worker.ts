import { parentPort, workerData } from 'node:worker_threads';
import { runSchedule } from './schedule';

const { first, last, isTraced } = workerData;
const lines: string[] = [];
const failures: string[] = [];
const faults: Record<string, number> = {};
let actions = 0;
let hops = 0;
let seed = first;

// Errors are the currency of this code, and their stacks would take most of the time.
if (!isTraced) Error.stackTraceLimit = 0;
process.on('unhandledRejection', (error) => failures.push(`Seed ${seed}: nothing handled ${(error as Error).stack}`));
for (; seed <= last && failures.length < 10; seed++) {
  const run = await runSchedule(seed, isTraced ? (line) => lines.push(line) : undefined);
  if (run.breaches.length > 0) failures.push(`Seed ${seed}: ${run.breaches.join('; ')} (${run.faults.join(', ')})`);
  for (const name of run.faults) faults[name] = (faults[name] ?? 0) + 1;
  actions += run.actions;
  hops += run.hops;
}
parentPort?.postMessage({ lines, failures, faults, actions, hops, schedules: seed - first });
