// What a seed decides: every action, and which fault strikes it when.
import { createHash } from 'node:crypto';
import type { Fault } from './faults';

const BLOCK_SIZE = 25;

type Random = () => number;

/** A `delete` is risky. What is `ignored` the agent tries to grant itself, and the person never answers. */
type JobKind = 'press' | 'toggle' | 'type' | 'link' | 'delete approved' | 'delete denied' | 'delete ignored';

const STAGES = ['request', 'confirmation', 'effect', 'result'] as const;
export type Stage = (typeof STAGES)[number];

/** One thing that the agent wants done once. It has a control of its own, which works as often as it is used. */
export interface Job {
  id: number;
  kind: JobKind;
  hasKey: boolean;
  /** `chance` is from 0 to 1, and sets the fault's delays. */
  strike?: { fault: Fault; stage: Stage; chance: number };
}

/** The jobs that a page shows at a time. */
export interface Block {
  id: number;
  jobs: Job[];
  isFramed: boolean;
  /** How many of its actions the agent keeps under way. */
  atOnce: number;
}

const PER_HUNDRED: [JobKind, number][] = [
  ['press', 70],
  ['toggle', 14],
  ['type', 5],
  ['link', 1],
  ['delete approved', 6],
  ['delete denied', 3],
  ['delete ignored', 1],
];
const KINDS = PER_HUNDRED.flatMap(([kind, count]) => Array<JobKind>(count).fill(kind));

export function seeded(seed: string): Random {
  let drawn = 0;
  return () => createHash('sha256').update(`${seed}:${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

const pick = <T>(random: Random, from: readonly T[]) => from[Math.floor(random() * from.length)] as T;

export function planBlocks(random: Random, jobCount: number): Block[] {
  return Array.from({ length: Math.ceil(jobCount / BLOCK_SIZE) }, (_, id) => ({
    id,
    isFramed: id % 7 === 1,
    atOnce: pick(random, [1, 3]),
    jobs: Array.from({ length: BLOCK_SIZE }, (_, at) => ({
      id: id * BLOCK_SIZE + at,
      kind: pick(random, KINDS),
      hasKey: random() < 0.3,
    })),
  }));
}

/** Each kind of fault takes its stages in turn. */
export function planFaults(random: Random, blocks: Block[], faults: Fault[], scale: number): void {
  for (const fault of faults) {
    const { stages = STAGES } = fault;
    const first = Math.floor(random() * stages.length);
    for (let count = 0; count < fault.count * scale; count++) {
      const jobs = blocks.flatMap(({ jobs, isFramed }) => (isFramed || !fault.needsFrame ? jobs : []));
      const job = pick(
        random,
        jobs.filter(({ strike }) => !strike),
      );
      if (!job) throw new Error('There are too few actions for the faults. Raise UIAP_SOAK_SCALE.');
      const stage = stages[(first + count) % stages.length] as Stage;
      job.strike = { fault, stage, chance: random() };
      if (stage === 'confirmation') job.kind = 'delete approved';
      else if (stage === 'effect' && job.kind.startsWith('delete')) job.kind = 'delete approved';
    }
  }
}
