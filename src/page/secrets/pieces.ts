// A secret that is drawn in pieces, each in an element of its own, so that no one text gives it away.
import { isCardNumber } from './card-numbers';
import { mask, showsSecret } from './mask';
import { isPlainlySecretField } from './secrets';

const CARD_GROUP = /^\s*\d{4,6}\s*$/;
const CHARACTER = /^\s*[\p{L}\d]\s*$/u;
const GAPS = /[\s\u00b7\u2010-\u2015-]/g;
const MOST_PIECES = 20;
const LEVELS = 4;
const LONGEST_JOINED = 500;

/** The few small elements around a text. A table's cells hold numbers of their own. */
function* holdersOf(text: Node): Generator<Element> {
  let holder = text.parentElement;
  for (let level = 0; holder && level < LEVELS; level++, holder = holder.parentElement) {
    if (holder.localName === 'td' || holder.children[MOST_PIECES]) return;
    yield holder;
  }
}

/** A group of a card number's digits, or one character of a code that a widget draws over its own unseen field. */
export function isPieceOfSecret(text: Node, data: string): boolean {
  const isGroup = CARD_GROUP.test(data);
  if (!isGroup && !CHARACTER.test(data)) return false;
  for (const holder of holdersOf(text)) {
    const drawn = holder.textContent.replace(GAPS, '');
    if (drawn.length > MOST_PIECES) return false;
    if (isGroup && isCardNumber(drawn)) return true;
    const field = holder.querySelector('input');
    if (field?.value.startsWith(drawn) && isPlainlySecretField(field)) return true;
  }
  return false;
}

/** Whether its text has a secret that runs through several elements, such as `CVC <b>737</b>`. */
export function spellsSecret(element: Element): boolean {
  if (!element.firstElementChild || element.children[MOST_PIECES]) return false;
  if ([...element.children].some((child) => child.firstElementChild)) return false;
  const parts = [...element.childNodes].map(({ textContent }) => textContent ?? '');
  // Cells and blocks are read with a gap between them.
  return ['', ' '].some((gap) => {
    const text = parts.join(gap);
    return text.length <= LONGEST_JOINED && showsSecret(text) && mask(text) !== parts.map(mask).join(gap);
  });
}

/** Whether a picture of a node that is not secret itself would show a secret, or a piece of one. */
export function drawsSecret(node: Node): boolean {
  if (node instanceof Text) return showsSecret(node.data.trim()) || isPieceOfSecret(node, node.data);
  if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement)
    return showsSecret(node.value || node.placeholder);
  if (node instanceof HTMLSelectElement) return [...node.options].some(({ label }) => showsSecret(label));
  return node instanceof Element && spellsSecret(node);
}
