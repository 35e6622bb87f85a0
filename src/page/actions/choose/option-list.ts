// The options of a list that a page draws itself, wherever it has put them.
import { contains, referenced } from '../../dom/tree';
import { type Item, inReadingOrder } from '../../graph/item';
import { isRendered } from '../../graph/visibility';
import { isScroller } from '../../input/scrolling';
import type { Page } from '../../page';
import type { Option } from './matching';

const OPTION_ROLES = ['option', 'menuitemradio', 'menuitemcheckbox', 'menuitem', 'treeitem', 'radio'];

export function isChosen(option: Element): boolean {
  if (option instanceof HTMLInputElement) return option.checked;
  return (option.getAttribute('aria-checked') ?? option.getAttribute('aria-selected')) === 'true';
}

function optionOf({ node, entry }: Item): Option {
  const element = node as Element;
  return {
    element,
    label: entry?.name ?? '',
    value: element.getAttribute('data-value') ?? element.getAttribute('value') ?? undefined,
  };
}

export class OptionList {
  /** What showed before the list was opened is not part of it. */
  readonly #before: Set<Node>;

  constructor(
    private readonly page: Page,
    private readonly control: Element,
  ) {
    this.#before = new Set(this.#candidates().map(({ node }) => node));
  }

  get options(): Option[] {
    const owners = [this.control, ...this.control.querySelectorAll('[aria-controls], [aria-owns]')];
    const lists = [
      this.control,
      ...owners.flatMap((owner) => [...referenced(owner, 'aria-controls'), ...referenced(owner, 'aria-owns')]),
    ];
    const candidates = this.#candidates();
    const hasRole = ({ entry }: Item) => entry?.role !== 'generic';
    const owned = candidates.filter((item) => hasRole(item) && lists.some((list) => contains(list, item.node)));
    const fresh = candidates.filter(
      ({ node }) => !this.#before.has(node) && !contains(this.control, node) && !contains(node, this.control),
    );
    // Some lists keep their roles on a hidden copy, and draw plain clickable rows.
    const shown = [owned, fresh.filter(hasRole), fresh].map((items) =>
      items.filter(({ node, look }) => look?.standsBehind || isRendered(node as Element)),
    );
    return inReadingOrder(shown.find((items) => items.length > 0) ?? []).map(optionOf);
  }

  get scroller(): Element | undefined {
    const [first] = this.options;
    const item = first && this.page.graph.itemOf(first.element);
    const pane = item?.parent?.closest(
      ({ node, look }) => look && (isScroller(node as Element, 'y', true) || contains(node, this.control)),
    )?.node;
    return pane instanceof Element &&
      isScroller(pane, 'y', true) &&
      (pane === this.control || !contains(pane, this.control))
      ? pane
      : undefined;
  }

  #candidates(): Item[] {
    return [...OPTION_ROLES, 'generic']
      .flatMap((role) => [...this.page.graph.catalog.byRole.get(role)])
      .filter(({ entry }) => entry?.name);
  }
}
