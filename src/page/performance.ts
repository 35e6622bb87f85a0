import type { Favour, Report, Verdict, WatchSpec } from '../messaging/frame';
import { Problem } from '../protocol/problem';
import { type Plan, verdict } from './actions/plan';
import { afterTask } from './dom/tasks';
import { contains, originOf } from './dom/tree';
import { Watch } from './evidence/watch';
import { Stroke } from './input/stroke';
import type { Page } from './page';
import { asAgent } from './secrets/lookout';
import type { Ticket } from './ticket';

export interface Audience {
  tell(report: Report): void;
  ask(favour: Favour): Promise<void>;
}

const NO_FILES = verdict(
  false,
  'The page asked for files, and got none. Use x.upload on this target, with one file unless it takes several.',
);

/** The action's own check has passed, and nothing is under way that could alter that. */
export function isPlainlyOver({
  verdict,
  failure,
  settling,
  working,
  leaving,
  newTabs,
  invalid,
  dismissed,
  refused,
}: Report) {
  return (
    verdict?.passed && !(failure || settling || working || leaving || newTabs[0] || invalid || dismissed || refused)
  );
}

/** One action in one document, from its dispatch until the runtime has its result. Without a ticket it only watches. */
export class Performance {
  readonly watch: Watch;
  readonly #plan: Plan | undefined;
  #stroke: Stroke | undefined;
  #failure: Verdict | undefined;
  #isGivingInput = false;
  #hasPersonActed = false;
  #hasNews = false;
  #lastTold = '';

  constructor(
    private readonly page: Page,
    spec: WatchSpec,
    private readonly audience: Audience,
    private readonly ticket?: Ticket,
  ) {
    this.#plan = ticket?.redeem();
    this.watch = new Watch(page, spec, ticket?.match?.node, () => this.#tellSoon());
    this.watch.countsIncidentals = this.#plan?.countsIncidentals ?? false;
  }

  /** Throws only if nothing has reached the page. */
  async run(notAfter: number): Promise<void> {
    const stroke = new Stroke(this.page, this.watch, notAfter, this.audience.ask);
    this.#stroke = stroke;
    const { ticket } = this;
    if (!ticket || !this.#plan?.run) return;
    this.#isGivingInput = true;
    try {
      await asAgent(ticket, async () => this.#plan?.run?.(ticket.handFor(stroke)));
    } catch (error) {
      if (!stroke.hasTouched) throw error;
      this.#failure = { passed: false, error: Problem.from(error).error };
    } finally {
      this.#isGivingInput = false;
    }
  }

  /** Takes the person's own press on the target as the dispatch. */
  awaitPerson(): void {
    const target = this.ticket?.element ?? document.body;
    const { signal } = this.watch;
    this.page.presenter.show(target, { highlight: 'spotlight' }, false);
    signal.addEventListener('abort', () => this.page.presenter.hide());
    const listener = (event: Event) => {
      if (!event.isTrusted || !contains(target, originOf(event) ?? document)) return;
      this.#hasPersonActed = true;
      this.page.presenter.hide();
      this.watch.enter('action');
      this.#tellSoon();
    };
    for (const type of ['click', 'change']) addEventListener(type, listener, { capture: true, signal });
  }

  halt(): void {
    this.#stroke?.halt();
  }

  end(): void {
    this.watch.end();
    this.page.presenter.hideIfOutdated();
    const item = this.ticket?.match && this.page.graph.itemOf(this.ticket.match.node);
    if (item) this.page.references.rememberActedOn(item);
  }

  /** For the runtime, which then needs no notice of the same. */
  report(): Report {
    const report = this.#draft();
    this.#lastTold = JSON.stringify(report);
    this.#hasNews = false;
    return report;
  }

  #draft(): Report {
    const seen = this.watch.report();
    const checked = this.#plan?.check?.();
    return {
      ...seen,
      touched: this.#hasPersonActed || (this.#stroke?.hasTouched ?? false),
      isCutShort: this.#isGivingInput || undefined,
      verdict: this.#plan?.orEvidence && !checked?.passed && seen.evidence ? undefined : checked,
      failure: this.#failure ?? (this.watch.picker === 'unanswered' ? NO_FILES : undefined),
      returnValue: this.#failure ? undefined : this.#plan?.returnValue?.(),
    };
  }

  #tellSoon(): void {
    if (this.#hasNews) return;
    this.#hasNews = true;
    afterTask(() => {
      if (!this.#hasNews || this.watch.signal.aborted) return;
      this.#hasNews = false;
      // Even during input, a toast must be seen before it goes.
      if (this.#isGivingInput) return this.page.graph.sync();
      const told = this.#lastTold;
      const report = this.report();
      if (told !== this.#lastTold) this.audience.tell(report);
    });
  }
}
