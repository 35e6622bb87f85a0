import { TOUCHED } from '../../messaging/world';
import { isElement, isTag, originOf } from '../dom/tree';
import { lookOutIn, noteAllIn, noteMutations } from '../secrets/lookout';
import { Dirt, type Item } from './item';
import { forgetLabels } from './labels';
import { HOVER_MARK, OVERLAY_TAG } from './look';
import type { Mirror } from './mirror';
import { INHERITED_STYLE, StyleRules } from './style-rules';

const OBSERVED = { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true };
/** After these, the element's own state may differ. */
const CHANGING_EVENTS = [TOUCHED, 'input', 'change', 'toggle', 'reset', 'invalid', 'slotchange', 'focusout'];
/** After these, only styles may: by a pseudo-class, or by having come to rest. */
const POINTING_EVENTS = ['focusin', 'pointerover', 'pointerout'];
const RESTING_EVENTS = ['transitionend', 'transitioncancel', 'animationend', 'load'];
const EVENTS = [...CHANGING_EVENTS, ...POINTING_EVENTS, ...RESTING_EVENTS, 'scroll'];
const LABELLING = 'label, input, select, textarea, button';
const STYLING = 'style, link';
const SHOWING_ATTRIBUTE = /^(?:hidden|open)$/;

/** Sibling combinators and `:focus-within` reach nearby nodes, so this many around a change are restyled too. */
const NEIGHBOURHOOD = 40;
const LARGE = 400;
/** A smaller share of what has been parsed is not worth a look at the whole. */
const BULK_SHARE = 0.02;

function isSmallerThan(item: Item, limit: number): boolean {
  if (item.children.length >= limit) return false;
  let count = 0;
  for (let at: Item | undefined = item; at; at = at.next(item)) if (++count >= limit) return false;
  return true;
}

function hasAny(nodes: NodeList, selector: string): boolean {
  for (const node of nodes)
    if (isElement(node) && (node.matches(selector) || node.querySelector(selector))) return true;
  return false;
}

function isOurs({ addedNodes, removedNodes, attributeName }: MutationRecord): boolean {
  return attributeName === HOVER_MARK || (addedNodes[0] ?? removedNodes[0])?.nodeName.toLowerCase() === OVERLAY_TAG;
}

/** The CSS of one new `style` element. New text in an old one also drops the rules that scripts had inserted. */
function rulesIn([added, other]: NodeList): string | undefined {
  return added?.nodeName === 'STYLE' && !other ? (added.textContent ?? '') : undefined;
}

/** Marks the items that mutations, input and style changes have made stale. It reads no style itself. */
export class Invalidation {
  readonly #observer = new MutationObserver((records) => this.#take(records));
  readonly #roots = new WeakSet<Node>();
  readonly #rules = new StyleRules();
  readonly #surroundings = new Set<Item>();
  /** These matter to their surroundings only through pseudo-classes. */
  readonly #inNewState = new Set<Item>();
  #isStirred = true;
  #isParsing = document.readyState === 'loading';
  #parsed = 0;

  constructor(
    private readonly mirror: Mirror,
    private readonly listener: { mutated(records: MutationRecord[]): void; stirred(): void },
    private readonly signal: AbortSignal,
  ) {
    this.watch(document);
    const options = { signal, passive: true };
    addEventListener('resize', () => this.restyleAll(), options);
    for (const type of ['hashchange', 'popstate', 'DOMContentLoaded', 'load'])
      addEventListener(type, () => this.stir(), options);
    signal.addEventListener('abort', () => this.#observer.disconnect());
  }

  watch(root: Document | ShadowRoot): void {
    if (this.#roots.has(root)) return;
    this.#roots.add(root);
    if (root !== document) this.#rules.noteShadowRoot();
    this.#observer.observe(root, OBSERVED);
    lookOutIn(root, this.signal);
    // A page may have thousands of shadow roots, and a listener with a signal costs several times one without.
    const options = { capture: true, passive: true, signal: root === document ? this.signal : undefined };
    for (const type of EVENTS) root.addEventListener(type, this, options);
  }

  handleEvent(event: Event): void {
    const { type, currentTarget } = event;
    const node = originOf(event) ?? (currentTarget as Node);
    if (this.signal.aborted) currentTarget?.removeEventListener(type, this, true);
    else if (CHANGING_EVENTS.includes(type)) this.touch(node);
    else if (POINTING_EVENTS.includes(type)) this.#restyleAround(node, this.#inNewState);
    else if (type === 'load' && node.nodeName === 'LINK') this.restyleAll();
    else if (type !== 'scroll') this.#restyleAround(node);
    else if (this.mirror.itemOf(node)?.look?.inner.clipper === node) this.touch(node);
  }

  touch(node: Node): void {
    const isField = isTag(node, 'input') || isTag(node, 'textarea');
    this.#mark(node, Dirt.All, isField ? this.#inNewState : this.#surroundings);
    if (isTag(node, 'input') && node.type === 'radio') {
      const group = (node.getRootNode() as ParentNode).querySelectorAll(
        `input[type=radio][name="${CSS.escape(node.name)}"]`,
      );
      for (const radio of group) this.mirror.itemOf(radio)?.mark(Dirt.Self);
    }
    if (node instanceof HTMLFormElement) for (const field of node.elements) this.mirror.itemOf(field)?.mark(Dirt.Self);
    this.stir();
  }

  restyleAll(): void {
    this.#rules.forget();
    this.mirror.root.mark(Dirt.Styles);
    this.stir();
  }

  /** After a change to the style sheets. Rules that were only added restyle just what they match. */
  restyle(addedRules: string | undefined): void {
    if (addedRules === undefined || !this.#rules.add(addedRules)) this.restyleAll();
    else this.stir();
  }

  stir(): void {
    this.#isStirred = true;
    this.listener.stirred();
  }

  /** Completes the marks, for an update. */
  flush(): void {
    const records = this.#observer.takeRecords();
    if (records.length > 0) this.#take(records);
    if (!this.#isStirred) return;
    this.#isStirred = false;
    for (const element of this.#rules.takeRestyled()) this.mirror.itemOf(element)?.mark(Dirt.Self | Dirt.Styles);
    if (this.#inNewState.size > 0 && this.#rules.dependOnState)
      for (const item of this.#inNewState) this.#surroundings.add(item);
    this.#inNewState.clear();
    for (const item of this.#surroundings) {
      let area = item;
      while (area.parent && !(area.parent.dirt & Dirt.Styles) && isSmallerThan(area.parent, NEIGHBOURHOOD))
        area = area.parent;
      const next = area.parent?.children.slice(area.index + 1, area.index + 3) ?? [];
      for (const each of [area, ...next]) {
        const isText = !each.look && each.children.length === 0;
        if (!isText && isSmallerThan(each, NEIGHBOURHOOD)) each.mark(Dirt.Styles);
        else if (each.look) each.mark(Dirt.Self);
      }
    }
    this.#surroundings.clear();
  }

  #restyleAround(node: Node, around = this.#surroundings): void {
    const item = this.#nearest(node);
    if (!item) return;
    // A pane that has finished fading or sliding changes how all in it looks.
    if (item.look?.flow === 'none' || item.node === node) item.mark(Dirt.Self);
    around.add(item);
    this.stir();
  }

  #take(all: MutationRecord[]): void {
    const records = this.#withoutParsed(all).filter((record) => !isOurs(record));
    noteMutations(records);
    for (const record of records) {
      if (record.type === 'attributes') this.#takeAttribute(record);
      else this.#takeContent(record);
    }
    this.#takeIds(records.filter(({ attributeName }) => attributeName === 'id'));
    this.listener.mutated(records);
    this.stir();
  }

  /** The parser makes a record of every node. While none is read, one look at the whole is far quicker than those. */
  #withoutParsed(records: MutationRecord[]): MutationRecord[] {
    if (!this.#isParsing || this.mirror.elementCount > 0) return records;
    // The last of them come when the document is already `interactive`.
    this.#isParsing = document.readyState === 'loading';
    this.#parsed += records.length;
    if (records.length < LARGE || records.length < this.#parsed * BULK_SHARE) return records;
    noteAllIn(document);
    forgetLabels();
    this.restyleAll();
    return records.filter(({ attributeName }) => attributeName);
  }

  #takeAttribute({ target, attributeName, oldValue }: MutationRecord): void {
    const element = target as Element;
    const value = element.getAttribute(attributeName ?? '');
    if (value === oldValue) return;
    if (attributeName === 'for' || attributeName === 'id') {
      forgetLabels();
      if (isTag(element, 'label') && element.control) this.#mark(element.control, Dirt.Self);
    }
    if (element.matches(STYLING)) this.restyleAll();
    const item = this.mirror.itemOf(element);
    const isLocal =
      item &&
      !(item.dirt & Dirt.Styles) &&
      !isSmallerThan(item, LARGE) &&
      (attributeName === 'style'
        ? !INHERITED_STYLE.test(`${oldValue}${value}`)
        : !this.#rules.reachBelow(attributeName ?? '', oldValue, value));
    const news = SHOWING_ATTRIBUTE.test(attributeName ?? '') ? Dirt.News : 0;
    this.#mark(element, news | (isLocal ? Dirt.Self : Dirt.Self | Dirt.Styles));
  }

  /** An id that changes hands changes what refers to it. */
  #takeIds(records: MutationRecord[]): void {
    const ids = new Set(records.flatMap(({ target, oldValue }) => [(target as Element).id, oldValue]));
    for (const root of new Set(records.map(({ target }) => target.getRootNode() as ParentNode))) {
      for (const each of root.querySelectorAll('label[for], [aria-labelledby]')) {
        const named = each.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
        if (named.some((id) => ids.has(id))) this.mirror.itemOf(each)?.mark(Dirt.Self);
        if (!isTag(each, 'label') || !ids.has(each.htmlFor)) continue;
        this.mirror.markNamedBy(each);
        if (each.control) this.mirror.itemOf(each.control)?.mark(Dirt.Self);
      }
    }
  }

  #takeContent({ target, addedNodes, removedNodes }: MutationRecord): void {
    for (const node of addedNodes) this.mirror.markMoved(node);
    if (hasAny(addedNodes, LABELLING) || hasAny(removedNodes, LABELLING)) forgetLabels();
    const changesStyles =
      (isElement(target) ? target : target.parentElement)?.localName === 'style' ||
      hasAny(addedNodes, STYLING) ||
      hasAny(removedNodes, STYLING);
    const root = changesStyles ? target.getRootNode() : undefined;
    if (root instanceof ShadowRoot) this.#mark(root, Dirt.All);
    else if (root === document) this.restyle(removedNodes.length > 0 ? undefined : rulesIn(addedNodes));
    // A host's own children show wherever its slots are.
    this.#mark(target, Dirt.News | (isElement(target) && target.shadowRoot ? Dirt.All : Dirt.Self | Dirt.Children));
  }

  #mark(node: Node, dirt: number, around = this.#surroundings): void {
    const item = this.#nearest(node);
    if (!item) return;
    item.mark(item.node === node || node instanceof ShadowRoot ? dirt : Dirt.Self | (dirt & Dirt.News));
    around.add(item);
    for (let at: Node | null = node; at; at = at instanceof ShadowRoot ? at.host : at.parentNode)
      this.mirror.markNamedBy(at);
  }

  #nearest(node: Node): Item | undefined {
    for (let at: Node | null = node; at; at = at instanceof ShadowRoot ? at.host : at.parentNode) {
      const item = this.mirror.itemOf(at);
      if (item) return item;
    }
    return undefined;
  }
}
