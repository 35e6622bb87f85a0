import { setTimeout as sleep } from 'node:timers/promises';
import type { Scene } from './faults';
import type { Job, Stage } from './plan';

/** What a stage sets off waits this long at most for its fault, so that the two meet. */
const HEAD_START_MS = 400;
/** About as long as a quick action takes. */
const JITTER_MS = 30;

export interface Struck {
  name: string;
  stage: Stage;
  /** From the fault's end until the agents can read their pages again. */
  recoveryMs: number;
}

/** Lets one browser's faults strike, each at its job's stage, and each after the recovery from the last. */
export class Striker {
  readonly struck: Struck[] = [];
  latest: string | undefined;
  /** Resolves when no fault is in the middle of striking. */
  calm: Promise<unknown> = Promise.resolve();
  /** Resolves when the person is at the browser. */
  attended: Promise<unknown> = Promise.resolve();
  /** Rejects if a fault could not be caused, or no recovery came. */
  recovered: Promise<unknown> = Promise.resolve();
  /** Of the faults that end every session. */
  readonly endings = { begun: 0, over: 0 };
  readonly #armed = new Map<number, { stage: Stage; fire(): Promise<unknown> }>();

  /** Resolves when the job may begin. */
  async arm({ id, strike }: Job, scene: Omit<Scene, 'ms'>): Promise<void> {
    if (!strike) return;
    const { fault, stage, chance } = strike;
    const turn = this.recovered;
    const fired = new Promise<void>((resolve) => {
      const fire = async () => {
        resolve();
        await sleep(0);
        if (stage !== 'request') await Promise.race([this.calm, sleep(HEAD_START_MS)]);
      };
      this.#armed.set(id, { stage, fire });
    });
    this.recovered = Promise.all([turn, fired]).then(async () => {
      this.latest = `${fault.name}, at the ${stage} of job ${id}`;
      if (fault.endsSessions) this.endings.begun++;
      if (fault.isUnattended) this.attended = recovery;
      // One that lies in wait on the wire must be there before the request.
      if (stage === 'request' && !fault.liesInWait) await sleep(chance * JITTER_MS);
      const striking = fault.strike({ ...scene, ms: Math.round(100 + 1000 * chance) });
      if (!fault.liesInWait) this.calm = striking.catch(() => {});
      const truerName = await striking;
      const began = Date.now();
      await Promise.all(scene.lanes.map((lane) => lane.repair()));
      const name = typeof truerName === 'string' ? truerName : fault.name;
      this.struck.push({ name, stage, recoveryMs: Date.now() - began });
      if (fault.endsSessions) this.endings.over++;
    });
    const recovery = this.recovered.catch(() => {});
    await turn;
  }

  /** A job that ends without having reached its fault's stage is struck then. */
  async reach(jobId: number, stage: Stage): Promise<void> {
    const armed = this.#armed.get(jobId);
    if (!armed || (armed.stage !== stage && stage !== 'result')) return;
    this.#armed.delete(jobId);
    await armed.fire();
  }
}
