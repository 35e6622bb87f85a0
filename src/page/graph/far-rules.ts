const REACHES_FAR = /:has\(|:target/;
const DECIDES_VISIBILITY =
  /(?:^|[ ;])(?:display|visibility|opacity|(?:max-)?(?:height|width)|clip(?:-path)?|transform):/;

function farSelectors(rules: CSSRuleList, parent = ':root'): string[] {
  return [...rules].flatMap((rule) => {
    if (!(rule instanceof CSSStyleRule))
      return rule instanceof CSSGroupingRule ? farSelectors(rule.cssRules, parent) : [];
    const selector = rule.selectorText.replaceAll('&', `:is(${parent})`);
    const own = REACHES_FAR.test(selector) && DECIDES_VISIBILITY.test(rule.style.cssText) ? [selector] : [];
    return rule.cssRules.length > 0 ? [...own, ...farSelectors(rule.cssRules, selector)] : own;
  });
}

/** Through `:has()` and `:target`, a change in one place can show or hide something anywhere else. */
export class FarRules {
  #matches: Map<string, Set<Element>> | undefined;

  forget(): void {
    this.#matches = undefined;
  }

  /** The elements that began or ceased to match such a rule since the last call. */
  takeChanged(): Element[] {
    const isFirst = !this.#matches;
    this.#matches ??= new Map(this.#selectors().map((selector) => [selector, new Set()]));
    const changed: Element[] = [];
    for (const [selector, before] of this.#matches) {
      const now = new Set(document.querySelectorAll(`:is(${selector})`));
      for (const element of now) if (!before.delete(element)) changed.push(element);
      for (const element of before) changed.push(element);
      this.#matches.set(selector, now);
    }
    return isFirst ? [] : changed;
  }

  #selectors(): string[] {
    return [...document.styleSheets].flatMap((sheet) => {
      try {
        return farSelectors(sheet.cssRules);
      } catch {
        return []; // Another origin's sheet cannot be read.
      }
    });
  }
}
