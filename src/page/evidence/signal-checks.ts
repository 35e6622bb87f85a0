// The success signals that a document can judge. Routes are judged above it, since a page load ends it.
import type { WatchSpec } from '../../messaging/frame';
import { Problem } from '../../protocol/problem';
import { DIALOGS } from '../../protocol/roles';
import type { SuccessSignal, WebSignal } from '../../protocol/signal';
import type { TargetRef } from '../../protocol/target';
import { fold, isNamed } from '../../protocol/text';
import { hasFocus, isElement } from '../dom/tree';
import type { Change } from '../graph/catalog';
import { dialogsIn, toastsIn } from '../graph/happenings';
import { isDisabled, publicValueOf, stateOf } from '../graph/state';
import { textOf } from '../graph/text';
import type { Page } from '../page';
import { mask } from '../secrets/mask';
import { isSecret } from '../secrets/secrets';
import { elementOf } from '../targets/resolver';

type Of<Kind> = Extract<SuccessSignal, { kind: Kind }>;

export class SignalChecks {
  /** How many elements each signal matched before the dispatch. */
  readonly before: number[];
  readonly #fewest: number[];
  readonly #happened = new Set<SuccessSignal>();
  readonly #signals: SuccessSignal[];

  constructor(
    private readonly page: Page,
    { signals, before }: WatchSpec,
    /** The action's own target, which a signal without one means. */
    private readonly own: Node | undefined,
  ) {
    this.#signals = signals;
    this.before = before ?? signals.map((signal) => this.#count(signal));
    this.#fewest = [...this.before];
    if (!before || signals.length === 0) return;
    // All that a new document shows has appeared since the dispatch.
    this.see(
      [...page.graph.catalog.listed.values()].map((item) => ({
        before: undefined,
        after: item.entry,
        item,
        moved: false,
      })),
    );
  }

  see(changes: Change[]): void {
    const wantsToasts = this.#signals.some(({ kind }) => kind === 'toast.contains');
    for (const text of wantsToasts ? toastsIn(changes, true) : []) this.hear({ kind: 'toast.contains', text });
    for (const signal of dialogsIn(changes)) this.hear(signal);
    this.#recount();
  }

  hear(heard: WebSignal): void {
    for (const signal of this.#signals) {
      if (signal.kind !== heard.kind) continue;
      const fitsText = !('text' in signal) || fold(heard.text ?? '').includes(fold(signal.text));
      const fitsName =
        !('name' in signal) ||
        signal.name === undefined ||
        (signal.kind === 'custom' ? heard.name === signal.name : isNamed(heard.name ?? '', signal.name));
      if (fitsText && fitsName) this.#happened.add(signal);
    }
  }

  met(): boolean[] {
    this.#recount();
    return this.#signals.map((signal) => this.#happened.has(signal) || this.#holds(signal));
  }

  #recount(): void {
    for (const [at, signal] of this.#signals.entries()) {
      if (this.#happened.has(signal) || !/^(?:element\.(?:dis)?appeared|dialog\.closed)$/.test(signal.kind)) continue;
      const count = this.#count(signal);
      const fewest = this.#fewest[at] ?? 0;
      // Something that is still being parsed has not gone.
      if (signal.kind === 'element.appeared' ? count > fewest : count < fewest && document.readyState !== 'loading')
        this.#happened.add(signal);
      else if (signal.kind === 'element.appeared' && this.own) this.#fewest[at] = count;
    }
  }

  #count(signal: SuccessSignal): number {
    if (signal.kind === 'element.appeared' || signal.kind === 'element.disappeared')
      return this.#shown(signal.target).length;
    if (signal.kind !== 'dialog.closed') return 0;
    const dialogs = this.page.graph.catalog.byRole.withAny(DIALOGS);
    return dialogs.filter(({ entry }) => signal.name === undefined || isNamed(entry?.name ?? '', signal.name)).length;
  }

  #holds(signal: SuccessSignal): boolean {
    switch (signal.kind) {
      case 'text.visible':
        return this.#showsText(fold(signal.text));
      case 'value.equals':
        return this.#onlyOne(signal.target, (element) => this.#valuesOf(element).includes(String(signal.value)));
      case 'element.state':
        return signal.state.visible === false
          ? this.#shown(signal.target).length === 0
          : this.#onlyOne(signal.target, (element) => this.#hasState(element, signal));
      case 'focus.on':
        return this.#onlyOne(signal.target, hasFocus);
      default:
        return false;
    }
  }

  #showsText(words: string): boolean {
    const { root, catalog } = this.page.graph;
    const isButtonLabel = ({ node }: { node: Node }) =>
      node instanceof HTMLInputElement && fold(mask(node.value)).includes(words) && !isSecret(node);
    return (
      root.children.some((item) => fold(textOf(item)).includes(words)) ||
      [...catalog.byRole.get('button')].some(isButtonLabel)
    );
  }

  #valuesOf(element: Element): (string | undefined)[] {
    if (isSecret(element)) return [];
    const item = this.page.graph.itemOf(element);
    const { role } = this.page.resolver.identify(element);
    const value = publicValueOf(element, role) ?? stateOf(element, role)?.checked?.toString() ?? (item && textOf(item));
    const code = element instanceof HTMLSelectElement ? element.value : element.getAttribute('aria-valuenow');
    return [value, code === null ? undefined : mask(code)];
  }

  #hasState(element: Element, { state: wanted }: Of<'element.state'>): boolean {
    const { role } = this.page.resolver.identify(element);
    const state: Record<string, unknown> = {
      ...stateOf(element, role),
      enabled: !isDisabled(element),
      visible: true,
      focused: hasFocus(element),
      textValue: publicValueOf(element, role),
    };
    return Object.entries(wanted).every(([key, value]) => (state[key] ?? false) === value);
  }

  #onlyOne(ref: TargetRef | undefined, holds: (element: Element) => boolean): boolean {
    const [node, other] = this.#shown(ref);
    return node !== undefined && !other && holds(elementOf(node));
  }

  #shown(ref: TargetRef | undefined): Node[] {
    const { graph, resolver, references } = this.page;
    let nodes: Node[];
    try {
      nodes = ref ? resolver.find({ ref }).map(({ node }) => node) : this.own ? [this.own] : [];
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // An element with a new name is stale as a target, but has not gone.
      const renamed = ref?.by === 'instanceId' ? references.surviving(ref.value, ref.asFirstShown) : undefined;
      nodes = renamed ? [renamed.node] : [];
    }
    return nodes.filter((node) => {
      const item = graph.itemOf(node);
      if (!item?.look || !isElement(node)) return item?.entry;
      return (
        item.entry ||
        (item.look.flow !== 'none' && !item.look.inner.transparent && getComputedStyle(node).visibility === 'visible')
      );
    });
  }
}
