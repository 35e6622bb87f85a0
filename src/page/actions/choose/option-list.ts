// The options of a list that a page draws itself, wherever it has put them.

import { panelsInTransit } from '../../actionability/stability';
import { contains, lineage, referenced } from '../../dom/tree';
import { roleOf } from '../../graph/aria';
import { ariaOf } from '../../graph/internals';
import { type Item, inReadingOrder } from '../../graph/item';
import { expandedOf } from '../../graph/state';
import { textOf } from '../../graph/text';
import { isRendered } from '../../graph/visibility';
import { isScroller } from '../../input/scrolling';
import type { Page } from '../../page';
import { mask } from '../../secrets/mask';
import { attachedPanelOf } from './attached';
import type { Option } from './matching';

const OPTION_ROLES = ['option', 'menuitemradio', 'menuitemcheckbox', 'menuitem', 'treeitem', 'radio'];
const PLAIN_ROLES = ['generic', 'listitem', 'button'];

export function isChosen(option: Element): boolean {
  if (option instanceof HTMLInputElement) return option.checked;
  return (ariaOf(option, 'aria-checked') ?? ariaOf(option, 'aria-selected')) === 'true';
}

export function isInMultiple(option: Element): boolean {
  return (
    option.role === 'menuitemcheckbox' ||
    lineage(option).some((each) => ariaOf(each, 'aria-multiselectable') === 'true')
  );
}

export function isCommand(option: Element, control: Element): boolean {
  const role = roleOf(option);
  if (OPTION_ROLES.includes(role)) return role === 'menuitem';
  if (role === 'link') return !lineage(option).some((each) => roleOf(each) === 'listbox');
  const isPlainButton = roleOf(control) === 'button' && control.ariaHasPopup !== 'listbox';
  return role === 'button' || isPlainButton || lineage(option).some((each) => roleOf(each) === 'menu');
}

function optionOf(item: Item): Option {
  const { node, entry } = item;
  const element = node as Element;
  // A link's further lines describe it.
  const title = entry?.role === 'link' && !element.hasAttribute('aria-label') && textOf(item).split('\n')[0];
  const value = element.getAttribute('data-value') ?? element.getAttribute('value');
  return {
    element,
    label: title || (entry?.name ?? ''),
    value: value === null || entry?.state?.redacted ? undefined : mask(value),
  };
}

/** A list without roles may itself look clickable. */
function withoutWrappers(items: Item[]): Set<Item> {
  const rows = new Set(items);
  const wrappers = items.map((item) =>
    item.parent?.closest((each) => each.entry?.role === 'generic' && rows.has(each)),
  );
  for (const wrapper of wrappers) if (wrapper) rows.delete(wrapper);
  return rows;
}

export class OptionList {
  /** What showed before the list was opened is not part of it. */
  readonly #before: Set<Node>;

  constructor(
    private readonly page: Page,
    private readonly control: Element,
  ) {
    const shown = page.graph.catalog.byRole.withAny([...OPTION_ROLES, ...PLAIN_ROLES]);
    const exempt = [
      ...panelsInTransit(),
      (expandedOf(control) === false ? undefined : attachedPanelOf(control)) ?? [],
    ].flat();
    this.#before = new Set(
      shown.map(({ node }) => node).filter((node) => !exempt.some((part) => contains(part, node))),
    );
  }

  get options(): Option[] {
    const { graph } = this.page;
    const owners = [this.control, ...this.control.querySelectorAll('[aria-controls], [aria-owns]')];
    const declared = owners.flatMap((owner) => [
      ...referenced(owner, 'aria-controls'),
      ...referenced(owner, 'aria-owns'),
    ]);
    const within = (lists: Element[], roles: string[]) =>
      [...new Set(lists)].flatMap((list) => [
        ...(graph.itemOf(list)?.where(({ entry }) => roles.includes(entry?.role ?? '')) ?? []),
      ]);
    const fresh = (roles: string[]) =>
      graph.catalog.byRole.withAny(roles).filter(({ node }) => !this.#before.has(node));
    // Some lists keep their roles on a hidden copy, and draw plain clickable rows beside it.
    const drawn = declared.map((list) =>
      isRendered(list) || !list.checkVisibility() ? list : (list.parentElement ?? list),
    );
    const sources = [
      () => within([this.control, ...declared], OPTION_ROLES),
      () => fresh(OPTION_ROLES).filter(({ node }) => !this.#isInField(node as Element)),
      () =>
        within(
          drawn.filter((list) => !contains(list, this.control)),
          [...PLAIN_ROLES, 'link'],
        ),
      () => fresh(PLAIN_ROLES).filter(({ node }) => !this.#isInField(node as Element)),
    ];
    for (const source of sources) {
      const shown = source().filter(
        ({ node, look, entry }) =>
          entry?.name && node !== this.control && (look?.standsBehind || isRendered(node as Element)),
      );
      if (shown.length > 0) return inReadingOrder(withoutWrappers(shown)).map(optionOf);
    }
    return [];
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

  /** As a tag is. */
  #isInField(element: Element): boolean {
    const { control } = this;
    return contains(control, element) || contains(element, control) || element.parentElement === control.parentElement;
  }
}
