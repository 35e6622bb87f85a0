import { setTimeout as sleep } from 'node:timers/promises';
import { type ActionResult, type Client, ConnectionError, Fault, SessionLostError } from '../../src/client';
import { actionOf, addressOf, headingOf } from './job-site';
import type { Claim } from './ledger';
import type { Block, Job } from './plan';
import { until } from './rig/until';
import type { Workload } from './workload';

/** Longer than any fault and the recovery from it. */
const LOST_AFTER_MS = 120_000;
const MOST_TRIES = 8;
const IGNORED_FOR_MS = 400;

function claimOf({ status, sideEffectState, error, metadata }: ActionResult): Claim {
  const words = [status, sideEffectState, error?.code, error?.detail?.reason, metadata?.replayed && 'replayed'];
  const summary = words.filter(Boolean).join('/');
  return { effect: sideEffectState, hasSucceeded: status === 'succeeded', endedAt: Date.now(), summary };
}

/** A careful agent in a tab of its own: it repeats an action only if that did nothing, or under its key. */
export class Lane {
  tabId = -1;
  #blockId = 0;
  /** Moves and repairs take turns, or one would undo the other. */
  #lastMove: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly workload: Workload,
    private readonly client: Client,
    private readonly isVisible: boolean,
  ) {}

  /** The person's part. They close the tab that they shared before, if it is still there. */
  async shareNewTab(): Promise<void> {
    const { rig, home } = this.workload;
    const earlier = this.tabId;
    const tabs = await rig.person.call<{ id: number; url?: string }[]>('tabs.query', {});
    const isOwn = ({ id, url }: (typeof tabs)[number]) => id === earlier && url?.endsWith(`#${this.#blockId}`);
    if (tabs.some(isOwn)) await rig.person.call('tabs.remove', earlier);
    this.tabId = await rig.person.share(addressOf(home, this.#blockId), this.isVisible);
  }

  /** Brings the tab to the front, if that is its place. */
  async place(): Promise<void> {
    if (this.isVisible) await this.workload.rig.person.call('tabs.update', this.tabId, { active: true });
  }

  async work({ id, jobs, atOnce }: Block): Promise<void> {
    const { striker, ledger } = this.workload;
    await this.#move(async () => {
      await striker.calm;
      this.#blockId = id;
      const moved = await this.#go(`#${id}`).catch(() => undefined);
      return moved?.status === 'succeeded' || this.#look();
    });
    const queue = jobs.values();
    const take = async () => {
      for (const job of queue) await this.#do(job);
    };
    await Promise.all(Array.from({ length: atOnce }, take));
    if (!jobs.some(({ strike }) => strike)) return;
    // Their controls are still there, so only the keys keep these from acting again.
    await striker.calm;
    await this.repair();
    for (const job of jobs)
      if (job.hasKey && ledger.of(job.id).claims.some(({ effect }) => effect !== 'none')) await this.#request(job);
  }

  /** Resolves once the agent sees its block, which it loads anew if need be. */
  repair(): Promise<unknown> {
    return this.#move(() => this.#look());
  }

  #move(attempt: () => Promise<boolean>): Promise<unknown> {
    this.#lastMove = this.#lastMove.then(() => until('the page of jobs', attempt, LOST_AFTER_MS));
    return this.#lastMove;
  }

  async #look(): Promise<boolean> {
    const { striker, home } = this.workload;
    await striker.calm;
    const text = headingOf(this.#blockId);
    const graph = await this.client.graph({ query: text }).catch(() => undefined);
    if (graph?.elements.some(({ name }) => name === text)) return true;
    await this.client.act({ actionId: 'x.tabs.select', args: { tabId: this.tabId } });
    const { status, error } = await this.#go(addressOf(home, this.#blockId));
    if (status !== 'succeeded') throw new Error(error?.message);
    return true;
  }

  #go(url: string): Promise<ActionResult> {
    const signals = [{ kind: 'text.visible', text: headingOf(this.#blockId) } as const];
    return this.client.act({ actionId: 'nav.navigate', args: { url }, verification: { signals } });
  }

  async #do(job: Job): Promise<void> {
    const { striker, ledger, rig, home, lanes } = this.workload;
    await striker.arm(job, { rig, home, lanes, lane: this });
    await striker.reach(job.id, 'request');
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const claim = await this.#request(job, tries === 0 ? job.strike?.fault.timeoutMs : undefined);
      await striker.reach(job.id, 'result');
      if (!claim || claim.hasSucceeded || claim.summary.includes('confirmation_denied')) return;
      if (job.kind === 'delete ignored' && claim.summary.includes('expired')) return;
      await this.repair();
      if (claim.effect !== 'none') return;
    }
    ledger.of(job.id).loss = `not done in ${MOST_TRIES} tries`;
  }

  /** Gives nothing if the action is lost. */
  async #request(job: Job, timeoutMs?: number): Promise<Claim | undefined> {
    const { striker, ledger } = this.workload;
    const account = ledger.of(job.id);
    const endingsBefore = striker.endings.over;
    const ended = new AbortController();
    const action = {
      ...actionOf(job),
      idempotencyKey: job.hasKey ? `job-${job.id}` : undefined,
      timeoutMs: job.kind === 'delete ignored' ? IGNORED_FOR_MS : timeoutMs,
    };
    const acting = this.client.act(action, {
      onConfirmation: ({ confirmationId }) => {
        if (job.kind === 'delete ignored') return true;
        void this.#decide(job, confirmationId, ended.signal);
        return undefined;
      },
    });
    const overdue = sleep(LOST_AFTER_MS, undefined, ended).then(() => Promise.reject(new Error('No result came.')));
    try {
      account.claims.push(claimOf(await Promise.race([acting, overdue])));
    } catch (error) {
      const isRefused = error instanceof Fault || (error instanceof ConnectionError && error.outcome === 'none');
      const isExcused = error instanceof SessionLostError && striker.endings.begun > endingsBefore;
      if (!isRefused && !isExcused) {
        account.loss = String(error);
        return undefined;
      }
      const effect = isRefused ? 'none' : 'unknown';
      account.claims.push({ effect, hasSucceeded: false, endedAt: undefined, summary: `${effect}/${error}` });
    } finally {
      ended.abort();
    }
    return account.claims.at(-1);
  }

  /** The person's part. */
  async #decide(job: Job, id: string, ended: AbortSignal): Promise<void> {
    const { striker, ledger, rig } = this.workload;
    const agreed = job.kind !== 'delete denied';
    await striker.reach(job.id, 'confirmation');
    await striker.attended;
    if (ended.aborted) return;
    if (agreed) ledger.of(job.id).approvals.push(Date.now());
    const answer = () => ended.aborted || rig.person.command('answer', { id, agreed }).then(() => true);
    // If it never gets through, the action is lost.
    await until('the answer', answer, LOST_AFTER_MS).catch(() => {});
  }
}
