// The dialog, heading and text around a control. Every search here is bounded, because it runs before each action.
import { DIALOGS } from '../../../protocol/roles';
import { shorten } from '../../../protocol/text';
import type { Item } from '../../graph/item';
import { piecesOf } from '../../graph/rows';
import { textOf } from '../../graph/text';

const MOST_ABOVE = 300;
const MOST_BEFORE_PROMPT = 20;
/** More than this floats as a sidebar or a whole application, and not as a question. */
const MOST_IN_POPUP = 80;
const POPUP_NAME =
  /(?<!has-|no-|with-)(?:modal|dialog|popover|popconfirm|popup)(?:[_-]*(?:content|box|container|wrapper|panel|window|root)\S*)?(?:\s|$)/i;
/** What lies in one of these is theirs, whatever floats around them. */
const OWN_CONTEXT = /^(?:menu|listbox|navigation|banner|main|row|toolbar)$/;

export function itemsIn(root: Item, most: number): Item[] {
  const items: Item[] = [];
  for (let at: Item | undefined = root; at && items.length < most; at = at.next(root)) items.push(at);
  return items;
}

const isHeading = ({ look, node }: Item) => look?.role === 'heading' || node.nodeName === 'LEGEND';

/** What comes before the item, from the nearest back to the heading above it. */
export function* itemsAbove(item: Item): Generator<Item, undefined> {
  let at = item.previous();
  for (let steps = 0; at && steps < MOST_ABOVE; steps++, at = at.previous()) {
    yield at;
    if (isHeading(at)) return;
  }
}

export function headingAbove(item: Item): string | undefined {
  const last = [...itemsAbove(item)].at(-1);
  return last && isHeading(last) ? shorten(textOf(last), 200) : undefined;
}

/** The text that stands right before a button, or before the pair that it is one of. */
export function promptAbove(item: Item): string | undefined {
  let steps = 0;
  for (const { entry } of itemsAbove(item)) {
    if (entry && entry.role !== 'button') return entry.role === 'text' ? entry.name?.slice(-300) : undefined;
    if (++steps === MOST_BEFORE_PROMPT) break;
  }
  return undefined;
}

/** It has no role, but is named as a dialog, or floats over the page and says a sentence. */
function actsAsDialog(item: Item): boolean {
  const element = item.node as Element;
  if (
    element.hasAttribute('popover') ||
    POPUP_NAME.test(`${element.getAttribute('class')} ${element.getAttribute('id')}`)
  )
    return piecesOf(item).length > 0;
  const { position } = getComputedStyle(element);
  if (position !== 'fixed' && position !== 'absolute') return false;
  if (itemsIn(item, MOST_IN_POPUP).length === MOST_IN_POPUP) return false;
  // The rows of a long list are placed absolutely too.
  const sentence = position === 'fixed' ? /[.!?？。]$/ : /[?？]/;
  return piecesOf(item).some((piece) => sentence.test(piece));
}

export function dialogAround(item: Item): Item | undefined {
  const declared = item.closest(({ look }) => look && DIALOGS.has(look.role));
  if (declared) return declared;
  for (let at = item.parent; at?.look && at.node !== document.body; at = at.parent) {
    if (OWN_CONTEXT.test(at.look.role)) return undefined;
    if (actsAsDialog(at)) return at;
  }
  return undefined;
}
