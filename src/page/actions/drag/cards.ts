// The rows, cards and tiles that a drag reorders.

import { lineage } from '../../dom/tree';
import { isRendered } from '../../graph/visibility';
import type { Axis } from '../../input/scrolling';

const LIST_ITEMS = 'li, tr, [role=listitem], [role=row], [role=option], [role=treeitem], [role=tab]';
const LISTS = 'ul, ol, section, tbody, [role=list], [role=listbox], [role=region], [role=tree]';
const MOST_PARTS = 60;

export function areTwins(a: Element, b: Element | null): boolean {
  return (
    a.localName === b?.localName &&
    a.role === b.role &&
    (a.classList[0] === b.classList[0] || [...a.classList].some((name) => b.classList.contains(name)))
  );
}

function hasTwin(element: Element): boolean {
  return areTwins(element, element.previousElementSibling) || areTwins(element, element.nextElementSibling);
}

/** The card that an element is, or is the title or handle of. */
export function cardOf(element: Element): Element {
  const near = lineage(element).slice(0, 5);
  const list = near.findIndex((each) => each !== element && each.matches(LISTS));
  const around = list < 0 ? near : near.slice(0, list);
  const card =
    around.find((each) => each.matches(`${LIST_ITEMS}, [draggable=true]`)) ??
    around.slice(0, 3).find((each) => each.textContent.trim() && hasTwin(each)) ??
    element;
  const wrapper = card.parentElement;
  const isWrapped =
    wrapper?.childElementCount === 1 &&
    hasTwin(wrapper) &&
    wrapper.clientHeight < card.getBoundingClientRect().height * 1.4 &&
    !wrapper.matches('ul, ol, tbody');
  return isWrapped ? wrapper : card;
}

/** Two cards of one kind where possible. One that is alone in its list is known only by the other. */
export function cardsOf(dragged: Element, other: Element): [Element, Element] {
  const [card, zone] = [cardOf(dragged), cardOf(other)];
  if (card === zone) return [dragged, other];
  const twinOf = (model: Element, part: Element) =>
    lineage(part)
      .slice(0, 5)
      .find((each) => areTwins(model, each) && !each.contains(model));
  const isSmaller = card.clientHeight * card.clientWidth <= zone.clientHeight * zone.clientWidth;
  if (areTwins(card, zone) && card.classList.length > 0) return [card, zone];
  return isSmaller ? [card, twinOf(card, other) ?? zone] : [twinOf(zone, dragged) ?? card, zone];
}

/** Where a card must be held, if that is not just anywhere. */
export function handleOf(card: Element): Element | undefined {
  const isGrip = (each: Element) =>
    /^(?:grab|move)$/.test(getComputedStyle(each).cursor) ||
    each.matches('[draggable=true], [aria-roledescription][tabindex]');
  if (lineage(card).slice(0, 3).some(isGrip) || card.querySelector(LIST_ITEMS)) return undefined;
  const grips = [...card.querySelectorAll('*')].slice(0, MOST_PARTS).filter((each) => isGrip(each) && isRendered(each));
  return grips.every((grip) => grips[0]?.contains(grip)) ? grips[0] : undefined;
}

export function axisOf(card: Element): Axis {
  const box = card.getBoundingClientRect();
  const beside = [card.nextElementSibling, card.previousElementSibling]
    .find((each) => each && isRendered(each))
    ?.getBoundingClientRect();
  return beside && Math.abs(beside.top - box.top) < Math.abs(beside.left - box.left) ? 'x' : 'y';
}

/** The card next to this one. Lists that place their rows by style keep them in any order. */
export function neighbourOf(card: Element, side: 'before' | 'after', axis: Axis): Element | undefined {
  const cards = [...(card.parentElement?.children ?? [])].filter((each) => areTwins(card, each) && isRendered(each));
  if (axis === 'y') cards.sort((a, b) => a.getBoundingClientRect().y - b.getBoundingClientRect().y);
  return cards[cards.indexOf(card) + (side === 'before' ? -1 : 1)];
}
