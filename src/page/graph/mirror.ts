import { limits } from '../../protocol/limits';
import { FIELDS } from '../../protocol/roles';
import { REDACTED } from '../../protocol/text';
import { flatChildren, isElement, isTag } from '../dom/tree';
import { isPieceOfSecret } from '../secrets/pieces';
import { captionsOf, namersOf } from './aria';
import { Catalog } from './catalog';
import { dependsOnContent, describeElement, describeScope, describeText } from './describe';
import type { Ids } from './ids';
import { informantsOf } from './informants';
import { Dirt, Item } from './item';
import { type Context, isSameContext, isSameLook, isUnrendered, type Look, readLook } from './look';
import { followersOf, neighbourOf } from './loose-labels';
import { forgetPieces } from './rows';
import { flowsInline, forEachRun, wordsOf } from './text';
import { isLegible } from './visibility';

export interface MirrorHost {
  hasClosedRoot(host: Element): boolean;
  foundShadowRoot(root: ShadowRoot): void;
}

/** How far one walk goes. */
export interface Walk {
  /** Once this says so, elements that have never been read are put off. */
  isEnough?(): boolean;
  /** Which of those that were put off earlier are read now. */
  takesUp?(item: Item): boolean;
}

/** How many elements are read between two chances to stop. */
const STRIDE = 32;

const isBlank = (text: string) => !/\S/.test(text);

/** Keeps the items in step with the DOM. The first reading and every update are the same walk over what is dirty. */
export class Mirror {
  readonly catalog = new Catalog();
  readonly root = new Item(document, undefined);
  readonly #items = new WeakMap<Node, Item>([[document, this.root]]);
  /** For each label and the like, the items that it names or lends a state. */
  readonly #named = new WeakMap<Node, Set<Item>>();
  /** Items whose `aria-labelledby` names nothing yet. */
  readonly #unnamed = new Set<Item>();
  readonly #moved = new WeakSet<Item>();
  /** Whether any field may be named by what stands before it. */
  #hasLooseField = false;
  #walk: Walk = {};
  #steps = 0;
  /** How many items lie above the one that is being read. */
  #depth = 0;
  #isCut = false;
  /** How many of the elements that it holds have been read. */
  elementCount = 0;

  constructor(
    private readonly ids: Ids,
    private readonly host: MirrorHost,
  ) {}

  itemOf(node: Node): Item | undefined {
    return this.#items.get(node);
  }

  /** The node was taken out and put back, so its place in the graph must be told anew. */
  markMoved(node: Node): void {
    const item = this.#items.get(node);
    if (item) this.#moved.add(item);
  }

  markNamedBy(namer: Node): void {
    for (const item of this.#named.get(namer) ?? []) if (this.#items.get(item.node) === item) item.mark(Dirt.Self);
  }

  /** Reads what is dirty. Returns false if it had to put something off. */
  update(walk: Walk = {}): boolean {
    const { dirt, dirtyChildren } = this.root;
    this.#walk = walk;
    this.#steps = this.#depth = 0;
    this.#isCut = false;
    this.#clean(this.root);
    const nodes = dirt && document.documentElement ? [document.documentElement] : undefined;
    this.#readChildren(this.root, nodes, dirtyChildren, dirt & Dirt.Styles, {});
    return !this.#isCut;
  }

  #clean(item: Item): void {
    item.dirt = 0;
    item.dirtyChildren = item.text = undefined;
    forgetPieces(item);
  }

  /** Returns whether the text that flows around the item may have changed. */
  #readElement(item: Item, around: Context, inherited: number): boolean {
    const element = item.node as Element;
    const wasInline = flowsInline(item);
    const { dirt: own, dirtyChildren, look: old, unread } = item;
    this.#clean(item);
    const dirt = own | inherited;
    const style = getComputedStyle(element);
    let look =
      old && !(dirt & (Dirt.Self | Dirt.Styles)) ? old : readLook(element, style, around, this.host.hasClosedRoot);
    const hasNewLook = !old || !isSameLook(old, look);
    // The cells of a row look the same, and can share that.
    const neighbour = item.parent?.children[item.index - 1]?.look;
    if (!old && neighbour?.inner === look.inner && isSameLook(neighbour, look)) look = neighbour;
    if (!old) this.elementCount++;
    this.catalog.setLook(item, look);

    const isStale = hasNewLook || (own & (Dirt.Self | Dirt.Children)) !== 0;
    const isByContent = dependsOnContent(look);
    if (isStale && !isByContent) this.#list(item, look);

    const hasNewContext = old !== undefined && !isSameContext(old.inner, look.inner);
    const down = hasNewContext || dirt & Dirt.Styles ? Dirt.Styles : 0;
    const nodes = hasNewLook || dirt & (Dirt.Children | Dirt.Styles) ? this.#childNodes(item, look) : undefined;
    const isRestyled = isByContent && !isStale && !dirtyChildren && down;
    const oldText = isRestyled ? this.#signature(item) : undefined;
    const hasNewText = this.#readChildren(item, nodes, dirtyChildren, down, look.inner, style);
    item.text = undefined;
    forgetPieces(item);

    // What is read bit by bit is named at the start and at the end.
    const hasNewContent = isRestyled
      ? oldText !== this.#signature(item)
      : isStale || dirtyChildren !== undefined || (unread > 0 && item.unread === 0);
    if (isByContent && hasNewContent) this.#list(item, look);
    if (hasNewLook && this.catalog.isRecording) this.#markNewlyNamed(element);
    const isInline = flowsInline(item);
    if (!isInline && (hasNewText || hasNewLook || wasInline || down)) this.#listText(item, look);
    return hasNewLook || isInline !== wasInline || (isInline && hasNewText);
  }

  #markNewlyNamed(namer: Element): void {
    this.markNamedBy(namer);
    if (isTag(namer, 'label') && namer.control) this.#items.get(namer.control)?.mark(Dirt.Self);
    if (this.#hasLooseField) {
      for (const follower of followersOf(namer)) {
        const item = this.#items.get(follower);
        if (item?.look && FIELDS.has(item.look.role)) item.mark(Dirt.Self);
      }
    }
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
    if (look.flow === 'none' || look.leaf || this.#depth >= limits.pageDepth) return [];
    if (element.shadowRoot) this.host.foundShadowRoot(element.shadowRoot);
    const isText = (node: Node) =>
      node.nodeType === Node.TEXT_NODE && !(look.dropsBlanks && isBlank(node.nodeValue ?? ''));
    const nodes = flatChildren(element).filter((node) => (isElement(node) ? !isUnrendered(node) : isText(node)));
    if (look.closedShadow) return nodes.filter((node) => isElement(node) && node.checkVisibility());
    const isShut = element.localName === 'details' && !element.hasAttribute('open');
    return isShut ? nodes.filter((node) => isElement(node) && node.localName === 'summary') : nodes;
  }

  /** With `nodes`, the children become those. Without, only the dirty and the unread ones are read. */
  #readChildren(
    item: Item,
    nodes: Node[] | undefined,
    dirty: Set<Item> | undefined,
    down: number,
    context: Context,
    style?: CSSStyleDeclaration,
  ): boolean {
    if (nodes) this.#setChildren(item, nodes);
    let hasNewText = nodes !== undefined;
    const takesUp = this.#walk.takesUp !== undefined && item.unread > 0;
    this.#depth++;
    for (const child of nodes || takesUp ? item.children : (dirty ?? [])) {
      const isDue = down || child.isDirty || (takesUp && child.unread > 0 && !this.#isCut);
      if (!isDue || (!nodes && this.#items.get(child.node) !== child)) continue;
      if (child.look || isElement(child.node)) {
        if ((child.look || this.#admit(child)) && this.#readElement(child, context, down)) hasNewText = true;
      } else if (style) {
        this.#readText(child, item.node as Element, style, context);
        hasNewText = true;
      }
    }
    this.#depth--;
    return hasNewText;
  }

  /** Whether to read an element for the first time now. If not, it is put off. */
  #admit(item: Item): boolean {
    const { isEnough, takesUp } = this.#walk;
    const { isUnread } = item;
    if (isUnread && !(item.dirt & Dirt.News) && !takesUp?.(item)) {
      item.dirt = 0;
      return false;
    }
    if (!this.#isCut && this.#steps++ % STRIDE === 0) this.#isCut = isEnough?.() ?? false;
    if (this.#isCut !== isUnread) item.countUnread(isUnread ? -1 : 1);
    if (this.#isCut) item.dirt = 0;
    return !this.#isCut;
  }

  #setChildren(parent: Item, nodes: Node[]): void {
    const before = parent.children;
    parent.children = nodes.map((node, index) => {
      let item = this.#items.get(node);
      if (!item || item.parent !== parent || this.#moved.has(item)) {
        item = new Item(node, parent);
        this.#items.set(node, item);
      }
      item.index = index;
      return item;
    });
    for (const child of before) {
      if (parent.children[child.index] === child) continue;
      if (child.unread > 0) parent.countUnread(-child.unread);
      this.#drop(child);
    }
  }

  #readText(item: Item, parent: Element, style: CSSStyleDeclaration, context: Context): void {
    item.dirt = 0;
    const data = item.node.nodeValue ?? '';
    const isShown =
      !context.secret && !context.transparent && (isBlank(data) || isLegible(parent, style, context.clipper));
    const keepsSpace =
      isShown && /^\s|\s\s|[\n\t]/.test(data) && /^(?:preserve|break-spaces)/.test(style.whiteSpaceCollapse);
    item.text = isShown ? wordsOf(isPieceOfSecret(item.node, data) ? REDACTED : data, keepsSpace) : '';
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
    const isLoose = FIELDS.has(look.role) && namers.length === 0 && !element.hasAttribute('aria-label');
    this.#hasLooseField ||= isLoose;
    const neighbour = isLoose ? neighbourOf(element) : undefined;
    for (const namer of [...namers, ...captions, ...informantsOf(element)].concat(neighbour ?? [])) {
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
    if (item.look) this.elementCount--;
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
