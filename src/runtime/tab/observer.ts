import type { Notice } from '../../messaging/frame';
import type { DeltaOp, GraphDocument } from '../../protocol/graph';
import type { WebSignal } from '../../protocol/signal';
import { type Frame, unlessGone } from './frame';
import type { Tab, TabEvent } from './tab';

export type Subscriber = (news: { ops: DeltaOp[]; signals: WebSignal[] }) => void;

/** What observers hold of one document, so that all of it can be taken back when it goes. */
interface Known {
  instanceIds: Set<string>;
  scopeIds: Set<string>;
  last?: string | undefined;
}

/** Turns the deltas of a tab's frames into those of its one graph, for as long as anyone subscribes. */
export class TabObserver {
  readonly #subscribers = new Set<Subscriber>();
  readonly #known = new Map<Frame, Known>();
  #documents = new Map<string, GraphDocument>();
  #route = { url: '', title: '' };
  #focus: string | undefined;
  #started: Promise<unknown> | undefined;
  #stopListening = () => {};

  constructor(private readonly tab: Tab) {}

  async subscribe(subscriber: Subscriber): Promise<void> {
    this.#started ??= this.#start().catch((error) => {
      this.#stop();
      throw error;
    });
    await this.#started;
    this.#subscribers.add(subscriber);
  }

  unsubscribe(subscriber: Subscriber): void {
    if (this.#subscribers.delete(subscriber) && this.#subscribers.size === 0) this.#stop();
  }

  #stop(): void {
    this.#stopListening();
    for (const frame of this.#known.keys()) frame.tell('observe', { on: false });
    this.#known.clear();
    this.#started = undefined;
  }

  async #start(): Promise<void> {
    const { top } = this.tab;
    const started = top && this.#follow(top, false);
    this.#stopListening = this.tab.listen((frame, notice) => this.#take(frame, notice));
    await started;
    await Promise.all(
      this.tab
        .reachable()
        .filter((frame) => !this.#known.has(frame))
        .map((frame) => this.#follow(frame, false)),
    );
    this.#take();
  }

  async #follow(frame: Frame, replay: boolean): Promise<void> {
    const known: Known = { instanceIds: new Set(), scopeIds: new Set() };
    this.#known.set(frame, known);
    const has = await frame.call('observe', { on: true, replay }).catch(unlessGone);
    for (const id of has?.instanceIds ?? []) known.instanceIds.add(id);
    for (const id of has?.scopeIds ?? []) known.scopeIds.add(id);
  }

  #take(frame?: Frame, notice?: Notice | TabEvent): void {
    const known = frame && this.#known.get(frame);
    const delta = known && notice?.type === 'delta' ? notice : undefined;
    if (known && delta) known.last = delta.last;
    const own = frame && known && delta ? delta.ops.map((op) => this.#place(frame, known, op)) : [];
    const url = this.#route.url;
    const ops = [...this.#documentOps(), ...own, ...this.#routeOps()];
    const signals: WebSignal[] = [
      ...(url === this.#route.url ? [] : [{ kind: 'route.changed' as const, url: this.#route.url }]),
      ...(delta?.signals ?? []),
    ];
    if (ops.length + signals.length > 0) for (const subscriber of this.#subscribers) subscriber({ ops, signals });
  }

  /** A frame's elements lie between the element that holds it and the next. */
  #place(frame: Frame, known: Known, op: DeltaOp): DeltaOp {
    if (op.op === 'remove') known.instanceIds.delete(op.instanceId);
    if (op.op === 'removeScope') known.scopeIds.delete(op.scopeId);
    if (op.op === 'upsertScope') known.scopeIds.add(op.scope.scopeId);
    if (op.op !== 'upsert') return op;
    known.instanceIds.add(op.element.instanceId);
    if (op.after) return { ...op, after: this.#endOf(frame, op.after) };
    return {
      ...op,
      after: this.tab.parentOf(frame)?.header.frames.find(({ documentId }) => documentId === frame.documentId)?.holder,
    };
  }

  #endOf(frame: Frame, instanceId: string): string {
    const inside = frame.header.frames.find(({ holder }) => holder === instanceId);
    const child = inside && this.tab.frames.get(inside.documentId);
    const last = child && this.#known.get(child)?.last;
    return child && last ? this.#endOf(child, last) : instanceId;
  }

  #documentOps(): DeltaOp[] {
    const reachable = this.tab.reachable();
    const removals = [...this.#known]
      .filter(([frame]) => !reachable.includes(frame))
      .flatMap(([frame, { instanceIds, scopeIds }]): DeltaOp[] => {
        this.#known.delete(frame);
        frame.tell('observe', { on: false });
        return [
          ...[...instanceIds].map((instanceId) => ({ op: 'remove' as const, instanceId })),
          ...[...scopeIds].map((scopeId) => ({ op: 'removeScope' as const, scopeId })),
        ];
      });
    for (const frame of reachable)
      if (!this.#known.has(frame) && !frame.header.loading && this.#subscribers.size > 0)
        void this.#follow(frame, true);

    const before = this.#documents;
    this.#documents = new Map(this.tab.documents().map((document) => [document.documentId, document]));
    return [
      ...removals,
      ...[...before.keys()]
        .filter((id) => !this.#documents.has(id))
        .map((documentId) => ({ op: 'removeDocument' as const, documentId })),
      ...[...this.#documents.values()]
        .filter((document) => JSON.stringify(document) !== JSON.stringify(before.get(document.documentId)))
        .map((document) => ({ op: 'upsertDocument' as const, document })),
    ];
  }

  #routeOps(): DeltaOp[] {
    const ops: DeltaOp[] = [];
    // Between two documents there is no route to tell.
    const route = this.tab.top || this.tab.place.access !== 'allowed' ? this.tab.route : this.#route;
    const focus = this.tab.focused()?.header.focus;
    if (route.url !== this.#route.url || route.title !== this.#route.title) ops.push({ op: 'route', route });
    if (focus !== this.#focus) ops.push({ op: 'focus', focus });
    this.#route = route;
    this.#focus = focus;
    return ops;
  }
}
