// What the document's style sheets say of how far a change can reach. Where they cannot all be read, it is assumed far.

export const INHERITED_STYLE = /--|visibility|color|font|cursor|white-space|text-indent|pointer-events|text-security/;
const DECIDES_VISIBILITY =
  /(?:^|[ ;])(?:display|visibility|opacity|(?:max-)?(?:height|width)|clip(?:-path)?|transform):/;
/** A rule with nothing else changes only how something is painted. */
const ONLY_PAINTS = /^(?:(?:background|border|outline|box-shadow|text-decoration)[\w-]*:[^;]*; ?)*$/;

/** `+` reaches far only with more behind it than the next sibling. */
const REACHES_FAR = /:has\(|:target| ~ | \+ [^ ,]+ /;
const COMBINATOR = /(?<!,)[ >+~]/;
const STATE = /(?<![:\\]):(?!:|not\(|is\(|where\(|root|nth-|first-|last-|only-)/;
const PSEUDO_ELEMENT = /::[\w-]+(?:\([^)]*\))?/g;
const CLASS_TEST = /\[class[~|^$*]?="([^"]*)"/g;
/** These mean nothing to the browser's own style sheet. */
const PLAIN_ATTRIBUTE = /^(?:class$|data-|aria-)/;
/** With these, a rule matters beyond what its selector matches. */
const WIDE_RULE = /@(?:import|layer|property|scope|namespace)|container/;
const MOST_ADDED_LENGTH = 50_000;

export interface Rule {
  selector: string;
  style: CSSStyleDeclaration;
}

/** Gives `undefined` for rules that cannot be read or followed. */
export function* rulesIn(owner: CSSStyleSheet | CSSGroupingRule, parent = ':root'): Generator<Rule | undefined> {
  try {
    for (const rule of owner.cssRules) {
      if (rule instanceof CSSStyleRule) {
        const selector = rule.selectorText.replaceAll('&', `:is(${parent})`);
        yield { selector, style: rule.style };
        if (rule.cssRules.length > 0) yield* rulesIn(rule, selector);
      } else if (rule instanceof CSSImportRule) yield* rule.styleSheet ? rulesIn(rule.styleSheet) : [undefined];
      else if (rule instanceof CSSGroupingRule) {
        if ('start' in rule) yield undefined;
        yield* rulesIn(rule, parent);
      } else if (parent !== ':root' && 'style' in rule)
        yield { selector: parent, style: rule.style as CSSStyleDeclaration };
    }
  } catch {
    yield undefined; // Another origin's sheet.
  }
}

function* documentRules(): Generator<Rule | undefined> {
  for (const sheet of document.styleSheets) yield* rulesIn(sheet);
  // These may be shared with shadow roots, and Firefox does not show them to a content script.
  if (document.adoptedStyleSheets.length > 0) yield undefined;
}

const isFar = ({ selector, style }: Rule) => REACHES_FAR.test(selector) && DECIDES_VISIBILITY.test(style.cssText);
const isByState = ({ selector, style }: Rule) => STATE.test(selector) && !ONLY_PAINTS.test(style.cssText);
const reachesBelow = ({ selector, style }: Rule) => COMBINATOR.test(selector) || INHERITED_STYLE.test(style.cssText);
const matchesOf = (selector: string) => document.querySelectorAll(`:is(${selector})`);

export class StyleRules {
  #known: { rules: Rule[]; isBlind: boolean; farSelectors: string[] } | undefined;
  /** Worked out when first asked for. */
  #facts: { dependOnState?: boolean; reachingSelectors?: string } = {};
  /** The elements that match far rules, each with which. */
  #farMatches = new Map<Element, string>();
  #added = '';
  #hasShadowRoots = false;

  forget(): void {
    this.#known = undefined;
    this.#facts = {};
    this.#added = '';
  }

  /** Its sheets are not read. */
  noteShadowRoot(): void {
    this.#hasShadowRoots = true;
  }

  /** Notes new rules for `takeRestyled`. False if their reach is not known. */
  add(css: string): boolean {
    this.#added += `${css}\n`;
    return this.#known !== undefined && this.#added.length < MOST_ADDED_LENGTH && !WIDE_RULE.test(css);
  }

  /** Whether the pointer, the focus or a field's value may change what the graph shows of other elements. */
  get dependOnState(): boolean {
    this.#facts.dependOnState ??= this.#read().rules.some(isByState);
    return this.#facts.dependOnState || this.#isBlind;
  }

  /** Whether this change of an attribute may restyle what is in its element. */
  reachBelow(attribute: string, before: string | null, after: string | null): boolean {
    if (!PLAIN_ATTRIBUTE.test(attribute) || !this.#known || this.#added || this.#isBlind) return true;
    this.#facts.reachingSelectors ??= this.#known.rules
      .filter(reachesBelow)
      .map(({ selector }) => selector)
      .join();
    const selectors = this.#facts.reachingSelectors;
    if (attribute !== 'class') return selectors.includes(`[${attribute}`);
    const [was, is] = [new Set(before?.match(/\S+/g)), new Set(after?.match(/\S+/g))];
    const isTested = ([, part = '']: string[]) => ` ${before} ${after} `.includes(part);
    return (
      [...was, ...is].some((name) => was.has(name) !== is.has(name) && selectors.includes(`.${CSS.escape(name)}`)) ||
      [...selectors.matchAll(CLASS_TEST)].some(isTested)
    );
  }

  /** The elements that a new rule matches, or that began or ceased to match one that reaches far. */
  takeRestyled(): Element[] {
    const isFirst = !this.#known;
    const restyled = this.#takeAdded();
    const { farSelectors } = this.#read();
    const before = this.#farMatches;
    this.#farMatches = new Map();
    for (const element of farSelectors.length > 0 ? matchesOf(farSelectors.join()) : []) {
      const matched = farSelectors.filter((selector) => element.matches(`:is(${selector})`)).join();
      this.#farMatches.set(element, matched);
      if (before.get(element) !== matched) restyled.push(element);
      before.delete(element);
    }
    for (const element of before.keys()) restyled.push(element);
    return isFirst ? [] : restyled;
  }

  get #isBlind(): boolean {
    return this.#hasShadowRoots || this.#read().isBlind;
  }

  #takeAdded(): Element[] {
    if (!this.#added) return [];
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(this.#added);
    this.#added = '';
    const added = this.#learn(rulesIn(sheet));
    const selectors = added.map(({ selector }) => selector.replace(PSEUDO_ELEMENT, ':is(*)'));
    return [...matchesOf(selectors.join())];
  }

  #read() {
    if (!this.#known) {
      this.#known = { rules: [], isBlind: false, farSelectors: [] };
      this.#learn(documentRules());
    }
    return this.#known;
  }

  #learn(found: Iterable<Rule | undefined>): Rule[] {
    const known = this.#read();
    const all = [...found];
    const rules = all.filter((rule) => rule !== undefined);
    known.isBlind ||= rules.length < all.length;
    known.rules = known.rules.concat(rules);
    known.farSelectors = known.farSelectors.concat(rules.filter(isFar).map(({ selector }) => selector));
    this.#facts = {};
    return rules;
  }
}
