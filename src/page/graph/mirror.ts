import { limits } from '../../protocol/limits';
import { flatChildren, isElement } from '../dom/tree';
import { captionsOf, namersOf } from './aria';
import { Catalog } from './catalog';
import { dependsOnContent, describeElement, describeScope, describeText } from './describe';
import type { Ids } from './ids';
import { informantsOf } from './informants';
import { Dirt, Item } from './item';
import { type Context, isSameContext, isSameLook, isUnrendered, type Look, readLook } from './look';
import { flowsInline, forEachRun, wordsOf } from './text';
import { isLegible } from './visibility';

export interface MirrorHost {
  hasClosedRoot(host: Element): boolean;
  foundShadowRoot(root: ShadowRoot): void;
}

/** How many nodes are read between two chances to pause. */
const STRIDE = 64;

/** Keeps the items in step with the DOM. The first reading and every update are the same walk over what is dirty. */
export class Mirror {
  readonly catalog = new Catalog();
  readonly root = new Item(document, undefined);
  readonly #items = new WeakMap<Node, Item>([[document, this.root]]);
  /** For each label and the like, the items that it names or lends a state. */
  readonly #named = new WeakMap<Node, Set<Item>>();
  /** Items whose `aria-labelledby` names nothing yet. */
  readonly #unnamed = new Set<Item>();
  nodesRead = 0;

  constructor(
    private readonly ids: Ids,
    private readonly host: MirrorHost,
  ) {}

  itemOf(node: Node): Item | undefined {
    return this.#items.get(node);
  }

  markNamedBy(namer: Node): void {
    for (const item of this.#named.get(namer) ?? []) if (this.#items.get(item.node) === item) item.mark(Dirt.Self);
  }

  /** Reads what is dirty, pausing now and then. */
  *update(): Generator<undefined, undefined> {
    const { dirt, dirtyChildren } = this.#clean(this.root);
    const nodes = dirt && document.documentElement ? [document.documentElement] : undefined;
    yield* this.#readChildren(this.root, nodes, dirtyChildren, dirt & Dirt.Styles, {});
  }

  /** Lists the text of the blocks that a paused reading is in the middle of. */
  listOpenText(): void {
    for (let item = this.root.children.at(-1); item; item = item.children.at(-1)) {
      if (item.look && !flowsInline(item)) this.#listText(item, item.look);
    }
  }

  #clean(item: Item): Pick<Item, 'dirt' | 'dirtyChildren'> {
    const { dirt, dirtyChildren } = item;
    item.dirt = 0;
    item.dirtyChildren = item.text = item.pieces = undefined;
    return { dirt, dirtyChildren };
  }

  /** Returns whether the text that flows around the item may have changed. */
  *#readElement(item: Item, around: Context, inherited: number): Generator<undefined, boolean> {
    if (++this.nodesRead % STRIDE === 0) yield;
    const element = item.node as Element;
    const wasInline = flowsInline(item);
    const { dirt: own, dirtyChildren } = this.#clean(item);
    const dirt = own | inherited;
    const old = item.look;
    const style = getComputedStyle(element);
    const look =
      old && !(dirt & (Dirt.Self | Dirt.Styles)) ? old : readLook(element, style, around, this.host.hasClosedRoot);
    const hasNewLook = !old || !isSameLook(old, look);
    this.catalog.setLook(item, look);

    // An entry comes before its children, so that a paused reading has it.
    const isStale = hasNewLook || (own & (Dirt.Self | Dirt.Children)) !== 0;
    const isByContent = dependsOnContent(look);
    if (isStale && (!isByContent || look.inner.scope === element)) this.#list(item, look);

    const hasNewContext = old !== undefined && !isSameContext(old.inner, look.inner);
    const down = hasNewContext || dirt & Dirt.Styles ? Dirt.Styles : 0;
    const nodes = hasNewLook || dirt & (Dirt.Children | Dirt.Styles) ? this.#childNodes(item, look) : undefined;
    const oldText = isByContent && !isStale && !dirtyChildren ? this.#signature(item) : undefined;
    const hasNewText = yield* this.#readChildren(item, nodes, dirtyChildren, down, look.inner, style);
    item.text = item.pieces = undefined;

    if (isByContent && (oldText === undefined || oldText !== this.#signature(item))) this.#list(item, look);
    if (hasNewLook && this.catalog.isRecording) this.#markNewlyNamed(element);
    const isInline = flowsInline(item);
    if (!isInline && (hasNewText || hasNewLook || wasInline || down)) this.#listText(item, look);
    return hasNewLook || isInline !== wasInline || (isInline && hasNewText);
  }

  #markNewlyNamed(namer: Element): void {
    this.markNamedBy(namer);
    if (namer instanceof HTMLLabelElement && namer.control) this.#items.get(namer.control)?.mark(Dirt.Self);
    if (!namer.id) return;
    for (const item of this.#unnamed) if (namersOf(item.node as Element).includes(namer)) item.mark(Dirt.Self);
  }

  /** Tells a restyled control whose content came or went from one that needs no new name. */
  #signature(item: Item): string {
    let signature = '';
    for (const each of item.where(Boolean)) signature += each.look?.flow ?? each.words;
    return signature;
  }

  #childNodes(item: Item, look: Look): Node[] {
    const element = item.node as Element;
    if (look.flow === 'none' || look.leaf || item.depth > limits.pageDepth) return [];
    if (element.shadowRoot) this.host.foundShadowRoot(element.shadowRoot);
    const nodes = flatChildren(element);
    if (look.closedShadow) return nodes.filter((node) => isElement(node) && node.checkVisibility());
    const isShut = element.localName === 'details' && !element.hasAttribute('open');
    return isShut ? nodes.filter((node) => isElement(node) && node.localName === 'summary') : nodes;
  }

  /** With `nodes`, the children become those. Without, only the dirty ones are read. */
  *#readChildren(
    item: Item,
    nodes: Node[] | undefined,
    dirty: Set<Item> | undefined,
    down: number,
    context: Context,
    style?: CSSStyleDeclaration,
  ): Generator<undefined, boolean> {
    const before = item.children;
    let hasNewText = nodes !== undefined;
    if (nodes) item.children = [];
    for (const each of nodes ?? dirty ?? []) {
      const child = each instanceof Item ? each : this.#adopt(item, each);
      if (!child || !(down || child.isDirty) || this.#items.get(child.node) !== child) continue;
      if (isElement(child.node)) {
        if (yield* this.#readElement(child, context, down)) hasNewText = true;
      } else if (style) {
        this.#readText(child, item.node as Element, style, context);
        hasNewText = true;
      }
    }
    if (nodes) for (const child of before) if (item.children[child.index] !== child) this.#drop(child);
    return hasNewText;
  }

  #adopt(parent: Item, node: Node): Item | undefined {
    let item = this.#items.get(node);
    if (!item || item.parent !== parent || item.moved) {
      if (isElement(node) ? isUnrendered(node) : node.nodeType !== Node.TEXT_NODE) return undefined;
      item = new Item(node, parent);
      this.#items.set(node, item);
    }
    item.index = parent.children.push(item) - 1;
    return item;
  }

  #readText(item: Item, parent: Element, style: CSSStyleDeclaration, context: Context): void {
    item.dirt = 0;
    const data = item.node.nodeValue ?? '';
    const isBlank = !/\S/.test(data);
    const isShown = !context.secret && !context.transparent && (isBlank || isLegible(parent, style, context.clipper));
    const keepsSpace =
      isShown && /^\s|\s\s|[\n\t]/.test(data) && /^(?:preserve|break-spaces)/.test(style.whiteSpaceCollapse);
    item.words = isShown ? wordsOf(data, keepsSpace) : '';
  }

  #list(item: Item, look: Look): void {
    const isListed = look.listing === 'always' || look.listing === 'named';
    const entry = isListed ? describeElement(this.ids, item, look) : undefined;
    this.catalog.setEntry(item, look.listing === 'always' || entry?.name ? entry : undefined);
    this.catalog.setScope(item, look.inner.scope === item.node ? describeScope(this.ids, item, look) : undefined);
    if (!isListed) return;
    const element = item.node as Element;
    const captions = look.listing === 'named' ? captionsOf(element) : [];
    const namers = namersOf(element);
    if (namers.length === 0 && element.hasAttribute('aria-labelledby')) this.#unnamed.add(item);
    else this.#unnamed.delete(item);
    for (const namer of [...namers, ...captions, ...informantsOf(element)]) {
      this.#named.set(namer, (this.#named.get(namer) ?? new Set<Item>()).add(item));
    }
  }

  #listText(block: Item, look: Look): void {
    let owner = look.listing === 'never' ? block : undefined;
    forEachRun(block, (textItem, run) => {
      const isListed = run !== '' && !look.inner.absorbed && !/^[\ue000-\uf8ff\s]*$/.test(run);
      this.catalog.setEntry(textItem, isListed ? describeText(this.ids, owner ?? textItem, textItem, run) : undefined);
      if (isListed) owner = undefined;
    });
  }

  #drop(item: Item): void {
    this.catalog.setEntry(item, undefined);
    this.catalog.setScope(item, undefined);
    this.catalog.byRole.move(item, item.look?.role, undefined);
    this.catalog.byStableId.move(item, item.look?.stableId, undefined);
    if (this.#items.get(item.node) === item) this.#items.delete(item.node);
    this.#unnamed.delete(item);
    this.markNamedBy(item.node);
    for (const child of item.children) this.#drop(child);
  }
}
