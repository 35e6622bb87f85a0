import type { Report, WatchSpec } from '../../messaging/frame';
import type { Changes } from '../../protocol/action';
import type { SuccessSignal } from '../../protocol/signal';
import type { Frame } from '../tab/frame';
import type { Tab } from '../tab/tab';
import { fitsRoute } from './route-pattern';

/** A frame that has gone to a site that is not allowed never says that it has arrived. */
const FRAME_LOAD_MS = 2000;
/** One press opens one tab, as the browser's own pop-up blocker has it. */
const MOST_NEW_TABS = 1;

export function mustHold({ kind }: SuccessSignal): boolean {
  return kind === 'value.equals' || kind === 'element.state' || kind === 'text.visible' || kind === 'focus.on';
}

/** What the documents of a tab have seen since a dispatch, those that have gone and those that came after included. */
export class Witnesses {
  readonly reports = new Map<Frame, Report>();
  readonly opened: Tab[] = [];
  /** File names by the browser's id. */
  readonly downloads = new Map<number, string>();
  #openedCount = 0;
  #opening = 0;
  #frameLeftAt: number | undefined;
  readonly #watching = new Set<Frame>();
  readonly #polled = new Set<Frame>();
  readonly #loads: number;
  readonly #url: string;
  readonly #stopListening: () => void;
  /** The document that got the input. */
  actor: Frame | undefined;
  #isDispatched = false;

  constructor(
    private readonly tab: Tab,
    private readonly spec: WatchSpec,
  ) {
    this.#loads = tab.loads;
    this.#url = tab.route.url;
    this.#stopListening = tab.listen((frame, notice) => {
      if (frame && notice?.type === 'report' && notice.report.watchId === spec.id)
        this.reports.set(frame, notice.report);
      if (notice?.type === 'opened') this.opened.push(notice.tab);
      if (notice?.type === 'download') this.downloads.set(notice.id, notice.fileName);
      if (this.#isDispatched) this.dispatched();
    });
  }

  /** A page load has ended since the dispatch. */
  get hasArrived(): boolean {
    return this.tab.loads > this.#loads;
  }

  /** A page load is about to begin, or has not brought a document that we watch yet. */
  get isUnderway(): boolean {
    const { top, place, isLeaving } = this.tab;
    const isEntered = place.access !== 'allowed' || (top !== undefined && this.reports.has(top) && !top.header.loading);
    const isExpected = this.opened.length + this.downloads.size === 0 && this.live.some(({ leaving }) => leaving);
    const isOpening = this.#opening > 0 || this.opened.some(({ isLoading }) => isLoading);
    return isLeaving || isExpected || isOpening || this.#isFrameComing() || ((this.hasArrived || !top) && !isEntered);
  }

  /** A top document that goes with no load under way has crashed, which shows nothing. */
  get hasLeft(): boolean {
    if (this.#wasSentAway()) return false;
    return this.hasArrived || (this.actor?.isGone === true && (!this.actor.isTop || this.tab.isLeaving));
  }

  get hasEvidence(): boolean {
    return this.hasLeft || this.opened.length + this.downloads.size > 0 || this.all.some(({ evidence }) => evidence);
  }

  get all(): Report[] {
    return [...this.reports.values()];
  }

  get live(): Report[] {
    return [...this.reports].filter(([frame]) => !frame.isGone).map(([, report]) => report);
  }

  get own(): Report | undefined {
    return this.actor && this.reports.get(this.actor);
  }

  /** The addresses that the tab has gone to. */
  get routes(): string[] {
    const { url } = this.tab.route;
    const inside = [...this.reports].flatMap(([frame, { routes }]) =>
      frame.isTop || frame === this.actor ? routes : [],
    );
    const isKnown = this.tab.top !== undefined || this.tab.place.access === 'not_allowed';
    return this.hasArrived && isKnown && url !== this.#url ? [...inside, url] : inside;
  }

  /** Has the documents that are there note how things stand. The actor does so itself. */
  summon(): Promise<unknown> {
    if (this.actor) this.#watching.add(this.actor);
    const others = [...this.tab.frames.values()].filter((frame) => frame !== this.actor);
    return Promise.all(others.map((frame) => this.#watch(frame, this.spec)));
  }

  dispatched(): void {
    this.#isDispatched = true;
    this.#summonNewcomers();
    for (const url of this.own?.newTabs.slice(this.#openedCount, MOST_NEW_TABS) ?? []) void this.#open(url);
  }

  /** Asks for fresh reports: time passes, and some things change without a sign. */
  poll(): Promise<unknown> {
    const due = [...this.reports.keys()].filter((frame) => !frame.isGone && !this.#polled.has(frame));
    return Promise.all(
      due.map(async (frame) => {
        this.#polled.add(frame);
        await this.#take(frame, frame.call('report', this.spec.id));
        this.#polled.delete(frame);
      }),
    );
  }

  dismiss(): void {
    this.#stopListening();
    for (const frame of this.#watching) frame.releaseSoon(this.spec.id);
  }

  isMet(signal: SuccessSignal, at: number): boolean {
    if (signal.kind === 'route.changed')
      return this.routes.some((url) => !signal.pattern || fitsRoute(signal.pattern, url));
    const reports = mustHold(signal) ? this.live : this.all;
    const isAbsence = signal.kind === 'element.state' && signal.state.visible === false;
    return reports.length > 0 && reports[isAbsence ? 'every' : 'some'](({ met }) => met[at]);
  }

  changes(): Changes {
    const merged: Record<string, unknown> = {};
    for (const [frame, { changes }] of this.reports) {
      // Elements of a document that is gone are of no use any more.
      const { toasts, dialogs, other } = changes;
      for (const [key, value] of Object.entries(frame.isGone ? { toasts, dialogs, other } : changes)) {
        const earlier = merged[key];
        if (value !== undefined)
          merged[key] = Array.isArray(earlier)
            ? earlier.concat(value)
            : typeof earlier === 'number'
              ? earlier + Number(value)
              : value;
      }
    }
    const { top } = this.tab;
    if (this.hasArrived) merged.route = { ...this.tab.route, loaded: true, httpStatus: top?.header.httpStatus };
    else if (top && this.reports.get(top)?.routes.length) merged.route = top.header.route;
    if (this.opened.length > 0) merged.tabs = this.opened.map((tab) => ({ tabId: tab.id, ...tab.route }));
    if (this.downloads.size > 0) merged.downloads = [...this.downloads.values()].map((fileName) => ({ fileName }));
    return merged;
  }

  async #open(url: string): Promise<void> {
    this.#openedCount++;
    this.#opening++;
    // If it does not open, the missing evidence says so.
    if (/^https?:/.test(url)) await this.tab.controls.open(url).catch(() => {});
    this.#opening--;
  }

  /** The person or the browser has loaded another page under the action. */
  #wasSentAway(): boolean {
    const first = [...this.reports].find(([{ isTop, isGone }]) => isTop && isGone)?.[1];
    if (!this.actor || first?.hasSetOut !== false) return false;
    // Chrome calls a load by another extension a link, but no click has ended that could have followed one.
    if (this.actor.isTop && first.isCutShort) return true;
    return this.hasArrived && this.tab.place.isSummoned === true;
  }

  /** The frame that got the input has left its document, and the next one there is not known yet. */
  #isFrameComing(): boolean {
    if (!this.actor?.isGone || this.actor.isTop || this.hasArrived) return false;
    this.#frameLeftAt ??= Date.now();
    const known = this.tab.reachable().filter((frame) => this.reports.has(frame)).length;
    const isStillHeld = this.tab.documents().some(({ documentId }) => documentId === this.actor?.documentId);
    return (isStillHeld || known < this.tab.reachable().length) && Date.now() - this.#frameLeftAt < FRAME_LOAD_MS;
  }

  #summonNewcomers(): void {
    for (const frame of this.tab.frames.values()) {
      if (this.#watching.has(frame) || frame.header.loading) continue;
      // It takes over from the documents that it has replaced.
      const gone = [...this.reports].filter(
        ([other]) => other.isGone && (frame.isTop || !other.isTop) && !this.tab.frames.has(other.documentId),
      );
      const before = this.spec.signals.map((_, at) =>
        gone.reduce((most, [, report]) => Math.max(most, report.before[at] ?? 0), 0),
      );
      const routeOnly = this.spec.signals.every(({ kind }) => kind === 'route.changed');
      void this.#watch(frame, { ...this.spec, dialog: undefined, mayLeave: false, before, routeOnly });
    }
  }

  #watch(frame: Frame, spec: WatchSpec): Promise<void> {
    this.#watching.add(frame);
    return this.#take(frame, frame.call('watch', spec));
  }

  async #take(frame: Frame, call: Promise<Report>): Promise<void> {
    // A document that goes away keeps its last report.
    const report = await call.catch(() => undefined);
    if (!report) return;
    const isFirst = !this.reports.has(frame);
    this.reports.set(frame, report);
    if (isFirst) this.tab.wake();
  }
}
