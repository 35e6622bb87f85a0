// Script events do not set `:hover`. So the page's rules that show something on it are made to take an attribute too.
import { lineage } from '../dom/tree';
import type { LiveGraph } from '../graph/live-graph';
import { HOVER_MARK } from '../graph/look';
import { rulesIn } from '../graph/style-rules';

const HOVER = /(?<!\\):hover(?![\w-])/g;
/** As specific as `:hover`, so the cascade stays as it is. */
const HOVER_OR_MARK = `:is(:hover, [${HOVER_MARK}])`;
const SHOWS =
  /(?:^|[ ;])(?:display|visibility|opacity|(?:max-)?(?:height|width)|clip(?:-path)?|transform|scale|translate|left|right|top|inset|grid-template-rows):/;

const SIMPLY_HOVERED = /(?<=^|[\s>+~,(])((?:[\w.#-]|\\\W)+)(?::not\()?:hover(?![\w-])/g;

type Root = Document | ShadowRoot;

/** Spares a search of the page for each rule that plainly is about other elements. */
function mayConcern(selector: string, around: Element[]): boolean {
  if (!selector.includes(':hover')) return false;
  const hovered = [...selector.matchAll(SIMPLY_HOVERED)].map(([, compound]) => compound);
  if (hovered.length !== selector.match(HOVER)?.length) return true;
  return around.some((each) => each.matches(`:is(${hovered.join()})`));
}

export class CssHover {
  /** Each rule that has been rewritten, with the selector that the page gave it. */
  readonly #rules = new Map<CSSStyleRule, string>();
  /** For each root, the selectors that depend on the mark. */
  readonly #selectors = new Map<Root, string[]>();
  #marked: Element[] = [];

  constructor(
    private readonly graph: LiveGraph,
    signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.#end());
    // The person's own pointer takes over. A browser also sends moves for one that rests.
    const onMove = ({ isTrusted, movementX, movementY }: MouseEvent) => {
      if (isTrusted && (movementX || movementY)) this.#end();
    };
    addEventListener('mousemove', onMove, { capture: true, passive: true, signal });
  }

  begin(element: Element): void {
    this.#end();
    // An editor might save the mark with its text.
    const around = lineage(element).filter((each) => !(each as HTMLElement).isContentEditable);
    for (const root of new Set(around.map((each) => each.getRootNode() as Root))) this.#rewrite(root, around);
    if (this.#rules.size === 0 || !this.#mark(around)) this.#end();
  }

  /** The pointer has gone on for another action, which keeps only what it is still in. */
  follow(element: Element): void {
    if (this.#marked.length === 0) return;
    const around = new Set(lineage(element));
    const kept = this.#marked.filter((each) => around.has(each));
    if (kept.length < this.#marked.length && !this.#mark(kept)) this.#end();
  }

  #rewrite(root: Root, around: Element[]): void {
    const rules = [...root.styleSheets].flatMap((sheet) => [...rulesIn(sheet)].filter((rule) => rule !== undefined));
    const showing = rules.filter(({ selector, style }) => mayConcern(selector, around) && SHOWS.test(style.cssText));
    this.#selectors.set(
      root,
      showing.map(({ selector }) => `:is(${selector.replace(HOVER, HOVER_OR_MARK)})`),
    );
    for (const { style } of showing) {
      // A nested rule may have its `:hover` from one around it.
      for (let rule = style.parentRule; rule; rule = rule.parentRule) {
        if (!(rule instanceof CSSStyleRule) || this.#rules.has(rule) || !rule.selectorText.includes(':hover')) continue;
        this.#rules.set(rule, rule.selectorText);
        rule.selectorText = rule.selectorText.replace(HOVER, HOVER_OR_MARK);
      }
    }
  }

  /** Returns whether the marks now make any difference. */
  #mark(elements: Element[]): boolean {
    const before = this.#matches();
    for (const each of this.#marked) each.removeAttribute(HOVER_MARK);
    const unmarked = this.#matches();
    for (const each of elements) each.setAttribute(HOVER_MARK, '');
    this.#marked = elements;
    const after = this.#matches();
    for (const element of differing(before, after)) this.graph.touch(element);
    return differing(unmarked, after).length > 0;
  }

  #matches(): Set<Element>[] {
    return [...this.#selectors].flatMap(([root, selectors]) =>
      selectors.map((selector) => new Set(root.querySelectorAll(selector))),
    );
  }

  #end(): void {
    if (this.#marked.length > 0) this.#mark([]);
    for (const [rule, selector] of this.#rules) rule.selectorText = selector;
    this.#rules.clear();
    this.#selectors.clear();
  }
}

function differing(before: Set<Element>[], after: Set<Element>[]): Element[] {
  return after.flatMap((now, at) => {
    const was = before[at] ?? now;
    return [...[...was].filter((each) => !now.has(each)), ...[...now].filter((each) => !was.has(each))];
  });
}
