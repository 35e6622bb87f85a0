// Sets what the agent was told against what the site's server counted.
import type { SideEffectState } from '../../src/protocol/action';
import type { Job } from './plan';

/** How one request for a job ended, as far as the agent knows. */
export interface Claim {
  effect: SideEffectState;
  hasSucceeded: boolean;
  /** Nothing if the agent was told only that its session is gone. */
  endedAt: number | undefined;
  summary: string;
}

interface Account {
  claims: Claim[];
  /** When the page took each input. */
  effects: number[];
  approvals: number[];
  loss?: string;
}

export const BREACHES = ['lost', 'doubled', 'unapproved', 'misreported'] as const;
type Breach = (typeof BREACHES)[number];

function breachesOf({ kind }: Job, { claims, effects, approvals, loss }: Account): Breach[] {
  const lastEnd = Math.max(...claims.map(({ endedAt = Number.POSITIVE_INFINITY }) => endedAt));
  const isMisreported =
    effects.length === 0
      ? claims.some(({ effect, hasSucceeded }) => effect === 'applied' || hasSucceeded)
      : claims.every(({ effect }) => effect === 'none') || effects.some((at) => at > lastEnd);
  const holds = {
    lost: loss !== undefined,
    doubled: effects.length > 1,
    unapproved: kind.startsWith('delete') && effects.some((at, count) => !(Number(approvals[count]) <= at)),
    misreported: isMisreported && loss === undefined,
  };
  return BREACHES.filter((breach) => holds[breach]);
}

export class Ledger {
  readonly #accounts: Map<number, Account>;

  constructor(private readonly jobs: Job[]) {
    this.#accounts = new Map(jobs.map(({ id }) => [id, { claims: [], effects: [], approvals: [] }]));
  }

  of(jobId: number): Account {
    return this.#accounts.get(jobId) as Account;
  }

  /** One line for each, with all that is known of its job. */
  breaches(): { breach: Breach; story: string }[] {
    return this.jobs.flatMap((job) => {
      const { claims, effects, approvals, loss } = this.of(job.id);
      const facts = [
        `job ${job.id} (${job.kind}${job.hasKey ? ', with a key' : ''})`,
        `effects at [${effects}]`,
        `approvals at [${approvals}]`,
        ...claims.map(({ summary, endedAt }) => `${summary} at ${endedAt}`),
        loss,
      ];
      return breachesOf(job, this.of(job.id)).map((breach) => ({ breach, story: facts.filter(Boolean).join('; ') }));
    });
  }

  tally() {
    const accounts = [...this.#accounts.values()];
    const count = (test: (account: Account) => unknown) => accounts.filter(test).length;
    return {
      actions: count(({ claims }) => claims.length > 0),
      risky: this.jobs.filter(({ kind }) => kind.startsWith('delete')).length,
      'requests, with repeats': accounts.reduce((sum, { claims }) => sum + claims.length, 0),
      'effects counted': accounts.reduce((sum, { effects }) => sum + effects.length, 0),
      'ended as unknown': count(({ claims }) => claims.at(-1)?.effect === 'unknown'),
    };
  }
}
