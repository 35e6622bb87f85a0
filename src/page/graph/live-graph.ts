import type { Route } from '../../protocol/graph';
import { nextTask } from '../dom/tasks';
import { focusedElement } from '../dom/tree';
import { mask, maskUrl } from '../secrets/mask';
import { isSecret } from '../secrets/secrets';
import { fromWorld } from '../world/channel';
import { withAriaCaches } from './aria';
import type { Catalog, ChangeSet } from './catalog';
import { Ids } from './ids';
import { Invalidation } from './invalidation';
import { Dirt, type Item } from './item';
import { indexLabels } from './labels';
import { Mirror } from './mirror';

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
  /** The first reading is taking long, and is getting on. */
  reading?(): void;
}

/** The longest that the first reading holds the page's thread at a time. */
const SLICE_MS = 12;
const SLICES_PER_SIGN = 20;
/** Naming one element can dirty another, but not without end. */
const MOST_ROUNDS = 4;

/** The graph of one document: read once when first needed, and from then on only where the page changed. */
export class LiveGraph {
  readonly ids = new Ids();
  readonly #mirror: Mirror;
  readonly #invalidation: Invalidation;
  readonly #listeners = new Set<GraphListener>();
  #firstReading: Generator<undefined, undefined> | undefined;
  #completion: Promise<void> | undefined;
  #isSyncing = false;
  #location = '';
  version = 0;
  route: Route = { url: '', title: '' };
  focus: string | undefined;

  constructor(hasClosedRoot: (host: Element) => boolean, signal: AbortSignal) {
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
    fromWorld.listen(({ type }) => {
      if (type === 'restyled') this.#invalidation.restyleAll();
      if (type === 'routed') this.sync();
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
    return this.catalog.isRecording;
  }

  /** How much of the document the first reading has covered, from 0 to 1. */
  get coverage(): number {
    return this.isComplete ? 1 : Math.min(1, this.#mirror.nodesRead / document.getElementsByTagName('*').length);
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

  /** Reads the page until `count` elements are listed, and the rest after that in the background. */
  async readAtLeast(count: number): Promise<void> {
    if (this.#firstReading || this.isComplete) return this.readAll();
    this.#invalidation.flush();
    this.#read(() => this.catalog.listed.size > count);
    if (!this.isComplete) this.#mirror.listOpenText();
    this.sync();
    void nextTask().then(() => this.readAll());
  }

  async readAll(): Promise<void> {
    this.#completion ??= this.#readInSlices();
    if (!this.isComplete) await this.#completion;
    this.sync();
  }

  /** Distrusts all that is known, for changes that nothing told us of. */
  rereadAll(): void {
    for (const item of this.catalog.listed.values()) item.mark(Dirt.Self);
    this.#invalidation.restyleAll();
    this.sync();
  }

  /** Brings the graph up to date and tells the listeners what changed. */
  sync(): void {
    if (this.#isSyncing) return;
    this.#isSyncing = true;
    try {
      if (this.isComplete) this.#update();
      const update: GraphUpdate = { ...this.catalog.takeChanges(), route: this.#takeRoute(), focus: this.#takeFocus() };
      if (update.elements.length + update.scopes.length === 0 && !update.route && !update.focus) return;
      this.version++;
      this.#tell((listener) => listener.updated?.(update));
    } finally {
      this.#isSyncing = false;
    }
  }

  async #readInSlices(): Promise<void> {
    if (!this.#firstReading) this.#invalidation.flush();
    for (let slices = 1; !this.isComplete; slices++) {
      if (slices % SLICES_PER_SIGN === 0) this.#tell((listener) => listener.reading?.());
      const end = performance.now() + SLICE_MS;
      this.#read(() => performance.now() > end);
      if (!this.isComplete) await nextTask();
    }
  }

  #read(isEnough: () => boolean): void {
    this.#firstReading ??= this.#mirror.update();
    const reading = this.#firstReading;
    withAriaCaches(() => {
      while (!reading.next().done) if (isEnough()) return;
      this.catalog.isRecording = true;
    });
  }

  #update(): void {
    this.#invalidation.flush();
    for (let round = 0; this.root.isDirty && round < MOST_ROUNDS; round++) {
      withAriaCaches(() => Array.from(this.#mirror.update()));
    }
  }

  #takeRoute(): Route | undefined {
    const { href } = location;
    if (`${href} ${document.title}` === this.#location) return undefined;
    this.#location = `${href} ${document.title}`;
    this.route = { url: this.maskUrl(href), title: mask(document.title) };
    return this.route;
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
