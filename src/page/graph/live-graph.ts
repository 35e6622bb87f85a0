import type { Route } from '../../protocol/graph';
import { nextIdleTask, nextTask } from '../dom/tasks';
import { focusedElement } from '../dom/tree';
import { mask, maskUrl } from '../secrets/mask';
import { maskingVersion, Remasking } from '../secrets/remasking';
import { isSecret } from '../secrets/secrets';
import { fromWorld } from '../world/channel';
import { withAriaCaches } from './aria';
import type { Catalog, ChangeSet } from './catalog';
import { Ids } from './ids';
import { Invalidation } from './invalidation';
import { Dirt, type Item } from './item';
import { indexLabels } from './labels';
import { isOutsideLongLists } from './long-lists';
import { Mirror, type Walk } from './mirror';

export interface GraphUpdate extends ChangeSet {
  /** Set where they changed. */
  route?: Route;
  focus?: { id: string | undefined };
}

export interface GraphListener {
  updated?(update: GraphUpdate): void;
  mutated?(records: MutationRecord[]): void;
  /** Something may have changed. Nothing is read until someone calls `sync`. */
  stirred?(): void;
  /** A reading is taking long, and is getting on. */
  reading?(): void;
}

/** How long a reading holds the page's thread at a time: while someone waits for it, and while no one does. */
const SLICE_MS = 16;
const IDLE_SLICE_MS = 4;
/** Reading ahead pauses this long after a request, so that no slice holds up the messages of an action. */
const YIELD_MS = 60;
const SIGN_MS = 250;
/** Naming one element can dirty another, but not without end. */
const MOST_ROUNDS = 4;

const anyItem = () => true;

/** The graph of one document: read once when first needed, and from then on only where the page changed. */
export class LiveGraph {
  readonly ids = new Ids();
  readonly #mirror: Mirror;
  readonly #invalidation: Invalidation;
  readonly #listeners = new Set<GraphListener>();
  readonly #remasking = new Remasking();
  /** Nothing is read until someone asks. */
  #hasBegun = false;
  #isReadingAhead = false;
  #askedAt = Number.NEGATIVE_INFINITY;
  /** Only the middles of long lists are unread. */
  #isSkimmed = false;
  #isSyncing = false;
  #location = '';
  #maskingVersion = 0;
  version = 0;
  route: Route = { url: '', title: '' };
  focus: string | undefined;

  constructor(
    hasClosedRoot: (host: Element) => boolean,
    private readonly signal: AbortSignal,
  ) {
    indexLabels();
    this.#mirror = new Mirror(this.ids, { hasClosedRoot, foundShadowRoot: (root) => this.#invalidation.watch(root) });
    this.#invalidation = new Invalidation(
      this.#mirror,
      {
        mutated: (records) => this.#tell((listener) => listener.mutated?.(records)),
        stirred: () => this.#tell((listener) => listener.stirred?.()),
      },
      signal,
    );
    fromWorld.listen((message) => {
      if (message.type === 'restyled') this.#invalidation.restyle(message.addedRule);
      if (message.type === 'routed' && this.#isFollowed) this.sync();
    }, signal);
    this.sync();
  }

  get root(): Item {
    return this.#mirror.root;
  }

  get catalog(): Catalog {
    return this.#mirror.catalog;
  }

  get isComplete(): boolean {
    return this.#hasBegun && this.root.unread === 0;
  }

  /** How much of the document has been read, from 0 to 1. */
  get coverage(): number {
    return this.isComplete ? 1 : Math.min(1, this.#mirror.elementCount / document.getElementsByTagName('*').length);
  }

  itemOf(node: Node): Item | undefined {
    return this.#mirror.itemOf(node);
  }

  listen(listener: GraphListener, signal: AbortSignal): void {
    this.#listeners.add(listener);
    signal.addEventListener('abort', () => this.#listeners.delete(listener));
  }

  maskUrl(address: string): string {
    const fields = address.includes('=')
      ? [...document.querySelectorAll<HTMLInputElement>('input[name], textarea[name]')]
      : [];
    return maskUrl(address, new Set(fields.filter(isSecret).map(({ name }) => name)));
  }

  touch(node: Node): void {
    this.#invalidation.touch(node);
  }

  readAll(): Promise<void> {
    return this.readUntil(() => false);
  }

  /**
   * Reads the page in order and in slices until `isEnough` holds, and the rest when there is nothing else to do.
   * With `skimsLists`, it also reads all that is not in the middle of a long list.
   */
  async readUntil(isEnough: () => boolean, skimsLists = false): Promise<void> {
    let sliceMs = SLICE_MS;
    let signedAt = performance.now();
    for (;;) {
      const end = performance.now() + sliceMs;
      // On a page that is drawn anew faster than we read it, slices must grow or the reading would never end.
      if (!this.#catchUp(end)) sliceMs *= 2;
      if (skimsLists) this.#isSkimmed ||= this.#takeUp(isOutsideLongLists, end);
      const isSkimmed = this.#isSkimmed || !skimsLists;
      const isDone = () => this.isComplete || (isSkimmed && isEnough());
      if (isSkimmed && !isDone()) this.#takeUp(anyItem, end);
      this.#askedAt = performance.now();
      if (isDone()) return void this.readAhead();
      if (performance.now() - signedAt > SIGN_MS) {
        signedAt = performance.now();
        this.#tell((listener) => listener.reading?.());
      }
      await nextTask();
      this.signal.throwIfAborted();
    }
  }

  /** Reads on while there is nothing else to do, unless the page is drawn anew meanwhile. */
  async readAhead(): Promise<void> {
    if (this.#isReadingAhead) return;
    this.#isReadingAhead = true;
    while (!this.isComplete) {
      await nextIdleTask();
      while (performance.now() - this.#askedAt < YIELD_MS) await new Promise((wake) => setTimeout(wake, YIELD_MS));
      if (this.signal.aborted || !this.#catchUp(performance.now() + SLICE_MS)) break;
      this.#takeUp(anyItem, performance.now() + IDLE_SLICE_MS);
    }
    this.#isReadingAhead = false;
  }

  /** An agent that is paging will ask for more, so reading ahead goes on while the answer travels. */
  hurry(): void {
    this.#askedAt = Number.NEGATIVE_INFINITY;
  }

  /** Distrusts all that is known, for changes that nothing told us of. */
  rereadAll(): void {
    for (const item of this.catalog.listed.values()) item.mark(Dirt.Self);
    this.#invalidation.restyleAll();
    this.sync();
  }

  /** Brings what has been read up to date, and tells the listeners what changed. */
  sync(): void {
    this.#sync({});
  }

  /** Someone needs to hear of every change, so none may be put off. */
  get #isFollowed(): boolean {
    return [...this.#listeners].some(({ updated }) => updated);
  }

  /** Returns false if there was more that is new than could be read by `end`. */
  #catchUp(end: number): boolean {
    if (this.#hasBegun) return this.#sync(this.#isFollowed ? {} : { isEnough: () => performance.now() > end });
    this.#hasBegun = true;
    this.#sync({ isEnough: anyItem });
    return true;
  }

  /** Reads what was put off, and at least some of it however late it is. Returns whether that was all. */
  #takeUp(takesUp: (item: Item) => boolean, end: number): boolean {
    if (this.isComplete) return true;
    let strides = 0;
    this.catalog.isRecording = false;
    try {
      const isEnough = () => strides++ > 0 && performance.now() > end;
      return withAriaCaches(() => this.#mirror.update({ takesUp, isEnough }));
    } finally {
      this.catalog.isRecording = true;
      // The focus may be in what was just read.
      this.sync();
    }
  }

  #sync(walk: Walk): boolean {
    if (this.#isSyncing) return true;
    this.#isSyncing = true;
    try {
      const isWhole = !this.#hasBegun || this.#update(walk);
      const update: GraphUpdate = { ...this.catalog.takeChanges(), route: this.#takeRoute(), focus: this.#takeFocus() };
      const hasChanged = update.elements.length + update.scopes.length > 0 || update.route || update.focus;
      this.#isSkimmed &&= isWhole;
      if (hasChanged || !isWhole) this.version++;
      if (hasChanged) this.#tell((listener) => listener.updated?.(update));
      return isWhole;
    } finally {
      this.#isSyncing = false;
    }
  }

  #update(walk: Walk): boolean {
    this.#invalidation.flush();
    let isWhole = true;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      for (const item of this.#remasking.outdated(this.catalog.listed.values())) item.mark(Dirt.Self);
      if (!this.root.isDirty) break;
      if (!withAriaCaches(() => this.#mirror.update(walk))) isWhole = false;
    }
    return isWhole;
  }

  #takeRoute(): Route | undefined {
    const { href } = location;
    const place = `${href} ${document.title}`;
    if (place === this.#location && maskingVersion() === this.#maskingVersion) return undefined;
    const route = { url: this.maskUrl(href), title: mask(document.title) };
    const isNew = place !== this.#location || route.url !== this.route.url || route.title !== this.route.title;
    this.#location = place;
    this.#maskingVersion = maskingVersion();
    this.route = route;
    return isNew ? route : undefined;
  }

  #takeFocus(): GraphUpdate['focus'] {
    const focused = focusedElement();
    const id = focused && this.itemOf(focused)?.closest((item) => item.entry)?.entry?.instanceId;
    if (id === this.focus) return undefined;
    this.focus = id;
    return { id };
  }

  #tell(call: (listener: GraphListener) => void): void {
    for (const listener of this.#listeners) call(listener);
  }
}
