import { contains, lineage } from '../dom/tree';
import type { LiveGraph } from '../graph/live-graph';

/** What widgets set merely because they are pointed at, focused or pressed. */
const INCIDENTAL =
  /hover|focus|ripple|wave|press|click|touch|highlight|animat|transition|dirty|pristine|enter|leave|mouse|pointer|keyboard|modality|whatin|headlessui/i;
const VISUAL_ATTRIBUTE =
  /^(?:class|style|src|d|fill|type|theme|data-(?:.*theme.*|state|status|mode|selected|checked|on|open))$/;

const SHADE = /\b(?:dark|light)\b/i;

function tokensOf(attribute: string, value: string | null): string {
  return attribute === 'class'
    ? (value ?? '')
        .split(/\s+/)
        .filter((token) => token && !INCIDENTAL.test(token))
        .sort()
        .join(' ')
    : (value ?? '');
}

/** Changes of look that the graph cannot show: a star that fills, a dark theme, the next picture. */
export class Appearance {
  readonly #before = new Map<Element, Map<string, string | null>>();
  readonly #added = new WeakSet<Node>();

  constructor(private readonly graph: LiveGraph) {}

  note(records: MutationRecord[]): void {
    for (const { target, attributeName, oldValue, addedNodes } of records) {
      for (const node of addedNodes) this.#added.add(node);
      if (!attributeName || !VISUAL_ATTRIBUTE.test(attributeName)) continue;
      const before = this.#before.get(target as Element) ?? new Map<string, string | null>();
      if (!before.has(attributeName)) before.set(attributeName, oldValue);
      this.#before.set(target as Element, before);
    }
  }

  get hasNewTheme(): boolean {
    const shadeOf = (attribute: string, value: string | null) =>
      SHADE.exec(tokensOf(attribute, value))?.[0].toLowerCase();
    return [document.documentElement, document.body].some((root) =>
      [...(this.#before.get(root) ?? [])].some(
        ([attribute, old]) =>
          attribute !== 'style' && shadeOf(attribute, old) !== shadeOf(attribute, root.getAttribute(attribute)),
      ),
    );
  }

  /** Press effects write the inline style of the `pressed` element and its parts. */
  hasChanged(pressed: Element | undefined): boolean {
    for (const [element, before] of this.#before) {
      const differs = ([attribute, old]: [string, string | null]) =>
        tokensOf(attribute, old) !== tokensOf(attribute, element.getAttribute(attribute)) &&
        !(attribute === 'style' && pressed && contains(pressed, element));
      if (![...before].some(differs) || INCIDENTAL.test(element.classList[0] ?? '')) continue;
      const around = lineage(element);
      const look = around.map((each) => this.graph.itemOf(each)?.look).find(Boolean);
      if (look && look.flow !== 'none' && element.checkVisibility() && !around.some((each) => this.#added.has(each)))
        return true;
    }
    return false;
  }
}
