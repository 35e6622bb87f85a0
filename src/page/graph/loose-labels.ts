// A label that stands right before a field names it to a person, though the markup may not tie the two.
import { isTag } from '../dom/tree';

/** How many wrappers may lie around the field. */
const MOST_LEVELS = 2;
const FIELD = 'input:not([type=hidden]), select, textarea';

/** Skips hidden inputs, and one link such as "Help". */
function pastAsides(from: Element | null, way: 'previousElementSibling' | 'nextElementSibling'): Element | null {
  let at = from;
  for (let links = 0; at && (isTag(at, 'input') ? at.type === 'hidden' : at.localName === 'a' && links++ === 0); )
    at = at[way];
  return at;
}

/** The element before a field, or before the wrappers that the field begins. */
export function neighbourOf(field: Element): Element | undefined {
  for (let at: Element | null = field, level = 0; at && level <= MOST_LEVELS; at = at.parentElement, level++) {
    const before = pastAsides(at.previousElementSibling, 'previousElementSibling');
    if (before) return before;
  }
  return undefined;
}

/** The elements whose neighbour this one is. */
export function followersOf(element: Element): Element[] {
  const followers: Element[] = [];
  let at = pastAsides(element.nextElementSibling, 'nextElementSibling');
  for (; at && followers.length <= MOST_LEVELS; at = pastAsides(at.firstElementChild, 'nextElementSibling'))
    followers.push(at);
  return followers;
}

export function looseLabelOf(field: Element): Element | undefined {
  const label = neighbourOf(field);
  // A form that is laid out as a table has its labels in header cells.
  const isHeader = label?.localName === 'th' && label.parentElement?.querySelectorAll(FIELD).length === 1;
  return (isHeader || label?.localName === 'label') && !label.querySelector(FIELD) ? label : undefined;
}
