// The words that a control has besides its name, most of which tell what its icon shows.
import { collapse, shorten } from '../../../protocol/text';
import { flatChildren, isElement } from '../../dom/tree';
import type { Item } from '../../graph/item';
import { textOf } from '../../graph/text';

const WORDED = new Set(
  `title id name class alt icon aria-label data-icon data-lucide data-feather data-action data-testid data-uiap-action
  data-tooltip data-original-title data-bs-title`.split(/\s+/),
);
const POINTS_TO_PICTURE = new Set(['src', 'href', 'xlink:href']);
const OTHER_CONTROL = 'button, a[href], [role=button], [onclick]';
const MOST_PARTS = 8;
const LONGEST_ADDRESS = 300;

/** `trash` from `/icons.svg#trash` or `img/trash.png?v=2`. */
function pictureName(address: string): string | undefined {
  if (address.length > LONGEST_ADDRESS || address.includes('data:')) return undefined;
  return address.match(/#([\w-]+)/)?.[1] ?? address.match(/([\w-]+)\.(?:svg|png|gif|webp|ico)\b/)?.[1];
}

/** A card's own buttons say nothing of a click on the card. */
function partsOf(control: Element): Element[] {
  const parts = [control];
  for (let at = 0; at < parts.length && parts.length < MOST_PARTS; at++) {
    const children = flatChildren(parts[at] as Element).filter(isElement);
    parts.push(...children.slice(0, MOST_PARTS).filter((child) => !child.matches(OTHER_CONTROL)));
  }
  return parts.slice(0, MOST_PARTS);
}

function wordsOn(element: Element, isNamed: boolean): (string | null | undefined)[] {
  if (element.localName === 'title') return [element.textContent];
  const isPicture = element.matches('img, use, input');
  const words = element.getAttributeNames().map((name) => {
    if (WORDED.has(name)) return element.getAttribute(name);
    return isPicture && POINTS_TO_PICTURE.has(name) ? pictureName(element.getAttribute(name) ?? '') : undefined;
  });
  // A picture beside a name is as often a product or a face, whose file may be called anything.
  if (isNamed) return element.localName === 'img' ? [element.getAttribute('class')] : words;
  const { backgroundImage, maskImage } = getComputedStyle(element);
  return [...words, pictureName(`${backgroundImage} ${maskImage}`)];
}

export function hintsOn(control: Element, item: Item | undefined, name: string): string[] {
  const isForm = control instanceof HTMLFormElement;
  const isNamed = /\p{L}{2}/u.test(name);
  // A web component such as `<icon-button name="trash">` has its words on the host.
  const root = control.getRootNode();
  const host = root instanceof ShadowRoot && root.querySelectorAll(OTHER_CONTROL).length === 1 ? [root.host] : [];
  const words = [...(isForm ? [control] : partsOf(control)), ...host].flatMap((each) => wordsOn(each, isNamed));
  const hints = [item && !isForm ? textOf(item) : '', ...words];
  return [...new Set(hints.flatMap((hint) => (hint ? shorten(collapse(hint), 200) : [])))];
}
