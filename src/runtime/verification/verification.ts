// Decides from what the documents saw whether an action succeeded (AR §12).
import type { PrepareRequest, Verdict } from '../../messaging/frame';
import type { RuntimeError, SideEffectState, VerificationOutcome, VerificationSpec } from '../../protocol/action';
import { signalList } from '../../protocol/action';
import type { DialogAnswer } from '../../protocol/catalogue';
import { defaults } from '../../protocol/limits';
import { Problem } from '../../protocol/problem';
import type { SuccessSignal } from '../../protocol/signal';
import { expired, failure, type Outcome } from '../actions/outcome';
import type { Operation } from '../operations/operation';
import { type Frame, FrameGone } from '../tab/frame';
import type { Tab } from '../tab/tab';
import { before, type Deadline, LATE } from '../time';
import { faultIn, minimalVerdict, PASSED, signalVerdict, unverified } from './verdicts';
import { mustHold, Witnesses } from './witnesses';

const POLL_MS = 50;
/** Work that we cannot trace gets this long to show, once nothing else is pending. */
const QUIET_MS = 1000;
/** A frame that is not the actor gets this long to start watching. */
const SUMMONS_MS = 500;
/** For an answer that was sent in time to reach us. */
const GRACE_MS = 100;

function declaredSignals(json: string | undefined): SuccessSignal[] {
  try {
    return json ? signalList.parse(JSON.parse(json)) : [];
  } catch {
    return []; // The page's mistake leaves the minimal check in force.
  }
}

const LOST = unverified('The page did not say what became of the input. It may be blocked, or may have gone away.', {
  reason: 'no_answer',
});

export class Verification {
  readonly #signals: SuccessSignal[];
  readonly #policy: VerificationOutcome['policy'];
  readonly #witnesses: Witnesses;
  readonly #watch;
  /** The input was sent, and the page never said what became of it. */
  #isLost = false;
  #isOver = false;

  constructor(
    private readonly tab: Tab,
    private readonly operation: Operation,
    private readonly spec: VerificationSpec,
    dialog: DialogAnswer | undefined,
    readonly signal: AbortSignal,
  ) {
    const given = spec.signals ?? [];
    this.#policy = spec.policy ?? (given.length > 0 ? 'all' : 'capability-default');
    this.#signals = this.#policy === 'none' ? [] : given.length > 0 ? given : declaredSignals(operation.success);
    const routeOnly =
      operation.expects !== undefined &&
      !spec.requireRevisionAdvance &&
      this.#signals.every(({ kind }) => kind === 'route.changed');
    const byPerson = operation.needsPerson || operation.handoff !== undefined;
    this.#watch = {
      id: crypto.randomUUID(),
      signals: this.#signals,
      dialog,
      routeOnly,
      isInert: operation.inert,
      byPerson,
      mayLeave: operation.losesWork,
    };
    this.#witnesses = new Witnesses(tab, this.#watch);
  }

  /** Whether input that could have an effect may have reached the page. */
  get hasTouched(): boolean {
    const { own, actor } = this.#witnesses;
    return !this.operation.inert && (this.#isLost || !actor || own?.touched === true);
  }

  /** Has `frame` do what it prepared. */
  async perform(frame: Frame, ticketId: string, notAfter: number, following?: PrepareRequest): Promise<void> {
    this.#witnesses.actor = frame;
    if (this.tab.frames.size > 1) await this.#summon(notAfter);
    else void this.#witnesses.summon();
    if (frame.isGone) throw new FrameGone();
    this.signal.throwIfAborted();

    // A cancel stops the input, but the result waits until the page says how far it got.
    const halt = () => frame.tell('halt', null);
    this.signal.addEventListener('abort', halt);
    // Preparing the next step ends the watch, so the frame's own check must be all that this one waits for.
    const isUpToFrame = this.tab.frames.size === 1 && this.#signals.length === 0 && !this.spec.requireRevisionAdvance;
    const next = isUpToFrame && !this.#watch.byPerson ? following : undefined;
    const call = frame.call('perform', { ticketId, watch: this.#watch, notAfter, next });
    try {
      const answer = await before(notAfter + GRACE_MS, call);
      if (answer === LATE) this.#isLost = true;
      else {
        this.#witnesses.reports.set(frame, answer.report);
        frame.ahead = next && answer.next && { request: next, preparation: answer.next, at: Date.now() };
      }
    } catch (error) {
      // The page refuses before it gives any input. An error that it did not mean may have come after.
      if (!(error instanceof FrameGone) && Problem.from(error).error.code !== 'internal_runtime_error') throw error;
      this.#isLost = this.#witnesses.own === undefined;
    } finally {
      this.signal.removeEventListener('abort', halt);
    }
    this.#witnesses.dispatched();
  }

  /** Does something to the tab as a whole. */
  async cause(notAfter: number, start: () => Promise<void>): Promise<void> {
    await this.#summon(notAfter);
    if (Date.now() >= notAfter && !this.operation.inert) throw expired('the page to answer');
    // A page that is blocked may keep the browser from saying whether it has begun.
    const started = before(notAfter + GRACE_MS, start(), this.signal).catch((error) => {
      if (error !== this.signal.reason) throw error;
    });
    this.#isLost = (await started) === LATE;
    this.#witnesses.dispatched();
  }

  /** Waits for the person's own input. False if the document went away first. */
  async personActed(): Promise<boolean> {
    while (!this.#witnesses.own?.touched && !this.#witnesses.actor?.isGone && !this.#isOver)
      await this.tab.stirring(Date.now() + QUIET_MS);
    return this.#witnesses.own?.touched ?? false;
  }

  async conclude(deadline: Deadline): Promise<Outcome> {
    const witnesses = this.#witnesses;
    const start = Date.now();
    const timeoutMs = this.spec.timeoutMs ?? defaults.verificationMs;
    let polledAt = start;
    let busyAt = start;
    let isLoading = false;
    for (;;) {
      const now = Date.now();
      if (this.signal.aborted && !this.operation.closes?.signal.aborted)
        return this.#outcome({ passed: false, error: Problem.from(this.signal.reason).error }, timeoutMs);
      const fault = this.#isLost ? LOST : faultIn(witnesses, this.tab, this.operation);
      if (fault || this.#policy === 'none') return this.#outcome(fault ?? PASSED, timeoutMs);

      const verdict = this.#verdict();
      const { isUnderway, live } = witnesses;
      const mayChange =
        isUnderway ||
        (live.some(({ settling }) => settling) && (this.#signals.length === 0 || this.#signals.some(mustHold)));
      if (verdict.passed && (!mayChange || this.operation.inert)) return this.#outcome(verdict, timeoutMs);

      isLoading ||= this.tab.isLeaving || witnesses.hasArrived || witnesses.opened.length > 0;
      if (isUnderway || live.some(({ working }) => working)) busyAt = now;
      const allowedMs = this.spec.timeoutMs ?? (isLoading && isUnderway ? defaults.navigationMs : timeoutMs);
      const until = Math.min(
        deadline.at,
        start + allowedMs,
        this.#signals.length > 0 ? Number.POSITIVE_INFINITY : busyAt + QUIET_MS,
      );
      if (now >= until) return this.#outcome(verdict, timeoutMs);

      if (now - polledAt >= POLL_MS) {
        polledAt = now;
        await before(Math.min(until, now + POLL_MS), witnesses.poll());
      } else await this.tab.stirring(Math.min(until, polledAt + POLL_MS));
    }
  }

  end(): void {
    this.#isOver = true;
    this.#witnesses.dismiss();
  }

  async #summon(notAfter: number): Promise<void> {
    const patienceMs = this.#signals.length > 0 ? defaults.verificationMs : SUMMONS_MS;
    await before(Math.min(notAfter, Date.now() + patienceMs), this.#witnesses.summon(), this.signal);
  }

  #verdict(): Verdict {
    const { all, hasArrived } = this.#witnesses;
    const verdict =
      this.#signals.length > 0
        ? signalVerdict(this.#witnesses, this.#signals, this.#observed(), this.#policy !== 'any')
        : minimalVerdict(this.#witnesses, this.tab, this.operation);
    const hasAdvanced = hasArrived || all.some(({ advanced }) => advanced);
    return verdict.passed && this.spec.requireRevisionAdvance && !hasAdvanced
      ? unverified('The graph has no new revision.')
      : verdict;
  }

  #observed(): SuccessSignal[] {
    return this.#signals.filter((signal, at) => this.#witnesses.isMet(signal, at));
  }

  #sideEffect({ passed, applied }: Verdict): SideEffectState {
    if (!this.hasTouched) return 'none';
    const isSeen =
      this.#policy !== 'none' && (this.#signals.length === 0 || this.#observed().some((signal) => !mustHold(signal)));
    const isApplied = passed ? isSeen || this.#witnesses.hasEvidence || this.#witnesses.own?.verdict?.passed : applied;
    return isApplied ? 'applied' : 'unknown';
  }

  #outcome(verdict: Verdict, timeoutMs: number): Outcome {
    const { own, live } = this.#witnesses;
    const observed = this.#observed();
    const missing = this.#signals.filter((signal) => !observed.includes(signal));
    const sideEffectState = this.#sideEffect(verdict);
    const throttled = live.some((report) => report.throttled) || undefined;
    return {
      ...(verdict.passed
        ? { status: 'succeeded', sideEffectState }
        : failure(Problem.of(verdict.error as RuntimeError), sideEffectState)),
      verification: {
        passed: verdict.passed,
        policy: this.#policy,
        observed,
        missing: missing.length > 0 ? missing : undefined,
        timeoutMs,
      },
      returnValue: own?.returnValue,
      metadata: { changes: this.#witnesses.changes(), throttled },
    };
  }
}
