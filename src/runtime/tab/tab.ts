import type { FrameToBackground, Notice } from '../../messaging/frame';
import type { Hold } from '../../messaging/popup';
import type { GraphDocument, Route } from '../../protocol/graph';
import { Problem } from '../../protocol/problem';
import type { TabControls } from '../ports';
import { before, pause } from '../time';
import type { Frame } from './frame';
import { SecretParameters } from './secret-parameters';

/** Where the tab is. Only `allowed` is ever read or touched. */
export interface Place {
  access: 'allowed' | 'not_allowed' | 'restricted' | 'failed' | 'gone';
  origin: string;
  /** The browser's word for why a load failed. */
  error?: string;
  /** A form brought it here, so a reload may send that again. */
  isPosted?: boolean;
  /** It came by a reload, a step through history, the address bar or the like, and by no link or form. */
  isSummoned?: boolean;
}

/** Why a tab is no longer shared. */
export type Loss = 'stopped' | 'closed';

/** What the browser says that a tab has brought about. */
export type TabEvent = { type: 'opened'; tab: Tab } | { type: 'download'; id: number; fileName: string };

type TabListener = (frame?: Frame, news?: Notice | TabEvent) => void;

/** A load that has begun gets this long to replace the page before we act on the old one. */
const DEPARTURE_MS = 2000;
/** A top document gets this long to connect before it is entered again. The gap doubles with each try. */
const CONNECTING_MS = 1000;

function reentryIn(gapMs: number) {
  return { gapMs, at: Date.now() + gapMs };
}

/** A shared tab: its documents, its loads, and the queue of its actions. */
export class Tab {
  readonly frames = new Map<string, Frame>();
  readonly #listeners = new Set<TabListener>();
  readonly #secrets: SecretParameters;
  readonly #life = new AbortController();
  /** Counts on from the clock, so that no revision repeats after the background restarts. */
  #revision = Date.now() % 1e9;
  #lastInQueue: Promise<unknown> = Promise.resolve();
  #leavingSince: number | undefined;
  #reentry = reentryIn(CONNECTING_MS);
  top: Frame | undefined;
  hold: Hold | undefined;
  loss: Loss | undefined;
  /** The same tab under a new id, which the browser has given it. */
  successor: Tab | undefined;
  /** How many page loads have ended, well or not. */
  loads = 0;
  /** When a frame last said that it is still reading its document. */
  readingAt = 0;
  /** The address that it last set out for. */
  destination: string | undefined;

  constructor(
    readonly id: number,
    readonly controls: TabControls,
    public place: Place,
    /** The shared tab that it was opened from, unless the person shared it. */
    readonly opener?: Tab,
  ) {
    this.#secrets = new SecretParameters(opener ? opener.#secrets : undefined);
  }

  get revision(): string {
    return `rev_${this.#revision}`;
  }

  get route(): Route {
    return this.top?.header.route ?? { url: this.place.origin, title: '' };
  }

  get signal(): AbortSignal {
    return this.#life.signal;
  }

  get isLeaving(): boolean {
    return this.#leavingSince !== undefined;
  }

  /** Whether a page is on its way, or not parsed yet. */
  get isLoading(): boolean {
    return this.isLeaving || (this.place.access === 'allowed' && this.top?.header.loading !== false);
  }

  advance(): void {
    this.#revision++;
  }

  attach(frame: Frame): void {
    this.#secrets.introduce(frame);
    this.frames.set(frame.documentId, frame);
    if (frame.isTop) this.top = frame;
    this.advance();
    this.#tell();
  }

  detach(frame: Frame): void {
    frame.end();
    if (this.frames.get(frame.documentId) !== frame) return;
    this.frames.delete(frame.documentId);
    if (this.top === frame) {
      this.top = undefined;
      this.#reentry = reentryIn(CONNECTING_MS);
    }
    this.advance();
    this.#tell();
  }

  receive(frame: Frame, message: FrameToBackground): void {
    if (message.header.version !== frame.header.version) this.advance();
    if (message.type === 'reading') this.readingAt = Date.now();
    frame.header = this.#secrets.conceal(message.header);
    if (message.type === 'answer' || message.type === 'problem') frame.settle(message);
    else if (message.type === 'favour' && message.favour.type === 'pause') {
      void pause(message.favour.ms).then(() => frame.tell('resume', { favourId: message.favourId }));
    } else this.#tell(frame, message);
  }

  emit(event: TabEvent): void {
    this.#tell(undefined, event);
  }

  setLeaving(isLeaving: boolean): void {
    this.#leavingSince = isLeaving ? Date.now() : undefined;
    this.#tell();
  }

  arrive(place: Place): void {
    this.place = place;
    this.loads++;
    this.#reentry = reentryIn(CONNECTING_MS);
    this.advance();
    this.setLeaving(false);
  }

  close(): void {
    this.#life.abort();
    this.arrive({ access: 'gone', origin: this.place.origin });
  }

  listen(listener: TabListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Waits for anything to happen in the tab, until the time `until` at the latest. */
  async stirring(until: number, signal?: AbortSignal): Promise<void> {
    let stop = () => {};
    const stirred = new Promise<void>((resolve) => {
      stop = this.listen(() => resolve());
    });
    await before(until, stirred, signal).finally(() => stop());
  }

  /** The top document, once there is one. Throws where we may not go in. */
  async entered(until: number, signal?: AbortSignal): Promise<Frame> {
    for (;;) {
      const departure = Math.min((this.#leavingSince ?? 0) + DEPARTURE_MS, until);
      const isSettled = Date.now() >= departure;
      if (isSettled && this.place.access !== 'allowed') throw closedTo(this.place);
      if (isSettled && this.top) return this.top;
      if (Date.now() >= until) throw unresponsive();
      await this.stirring(Math.min(isSettled ? until : departure, this.#reenterIfDue()), signal);
    }
  }

  /** The documents that can be seen from the top one, in tree order. */
  reachable(from = this.top, seen = new Set<Frame>()): Frame[] {
    if (!from || seen.has(from)) return [];
    seen.add(from);
    return [
      from,
      ...from.header.frames.flatMap(({ documentId }) =>
        this.frames.has(documentId) ? this.reachable(this.frames.get(documentId), seen) : [],
      ),
    ];
  }

  parentOf(frame: Frame): Frame | undefined {
    return this.reachable().find(({ header }) =>
      header.frames.some(({ documentId }) => documentId === frame.documentId),
    );
  }

  documents(): GraphDocument[] {
    if (!this.top)
      return this.place.access === 'allowed'
        ? []
        : [{ documentId: 'opaque', origin: this.place.origin, opaque: 'cross_origin' }];
    const own = ({ documentId, header }: Frame): GraphDocument => ({
      documentId,
      origin: header.origin,
      ...((header.loading || header.fetching) && { loading: true }),
    });
    const children = this.reachable().flatMap(({ header }) => header.frames);
    return [
      own(this.top),
      ...children.map(({ documentId, origin, parentDocumentId }): GraphDocument => {
        const frame = this.frames.get(documentId);
        return { ...(frame ? own(frame) : { documentId, origin, opaque: 'cross_origin' }), parentDocumentId };
      }),
    ];
  }

  /** The innermost document that holds the focus. */
  focused(from = this.top): Frame | undefined {
    const child = from?.header.frames.find(({ holder }) => holder === from.header.focus);
    const frame = child && this.frames.get(child.documentId);
    return frame && frame !== from ? this.focused(frame) : from;
  }

  /** Takes a place in the queue. `turn` resolves when those before it have called their `done`. */
  enqueue(): { turn: Promise<unknown>; done(): void } {
    const turn = this.#lastInQueue;
    let done = () => {};
    const finished = new Promise<void>((resolve) => {
      done = resolve;
    });
    this.#lastInQueue = turn.then(() => finished);
    return { turn, done };
  }

  /** Has whoever waits on the tab look again. */
  wake(): void {
    this.#tell();
  }

  /** A load that comes to nothing can swallow the entry into a page, and no event follows. Returns when to look again. */
  #reenterIfDue(): number {
    if (this.top || this.place.access !== 'allowed') return Number.POSITIVE_INFINITY;
    if (Date.now() >= this.#reentry.at) {
      this.#reentry = reentryIn(2 * this.#reentry.gapMs);
      this.controls.enterAgain();
    }
    return this.#reentry.at;
  }

  #tell(frame?: Frame, notice?: Notice | TabEvent): void {
    for (const listener of [...this.#listeners]) listener(frame, notice);
  }
}

export function unresponsive(): Problem {
  const message = 'The page does not answer. It may be busy, or show a dialog that only the person can close.';
  return new Problem('target_not_interactable', message, { reason: 'unresponsive' });
}

export function closedTo({ access, origin, error }: Place): Problem {
  const messages: Record<Place['access'], string> = {
    allowed: '',
    not_allowed: `The tab is on ${origin}, which the person has not allowed. Go back, or use nav.navigate with a URL there to ask them.`,
    restricted: 'The tab shows a page that extensions may not enter. Use nav.navigate to go to a web page.',
    failed: `The page at ${origin} did not load, or is no longer loaded (${error ?? 'unknown error'}). Check the address, and use nav.navigate again.`,
    gone: 'The tab was closed or is no longer shared. Ask the person to share a tab.',
  };
  return new Problem('cross_origin_unavailable', messages[access], { reason: access, origin });
}
