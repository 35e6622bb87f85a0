// A code or a card number that is typed into a row of small fields.
import { isCardNumber } from './card-numbers';
import { isSecretName } from './names';

const WIDEST_BOX = 4;
const FEWEST = 4;
const MOST = 12;
const LEVELS = 3;
const LONGEST_CAPTION = 300;
const OF_A_CODE = /(?<!post.?|postal |zip )code|c[oó]digo(?! postal)|digit|d[ií]gito|ziffer|chiffre/i;

export interface Boxes {
  boxes: HTMLInputElement[];
  holder: Element;
}

export function boxesAround(field: HTMLInputElement): Boxes | undefined {
  const { maxLength } = field;
  if (maxLength < 1 || maxLength > WIDEST_BOX) return undefined;
  let holder = field.parentElement;
  for (let level = 0; holder && level < LEVELS && !holder.children[2 * MOST]; level++) {
    const boxes = [...holder.querySelectorAll<HTMLInputElement>(`input[maxlength="${maxLength}"]`)];
    if (boxes.length >= FEWEST) return boxes.length <= MOST ? { boxes, holder } : undefined;
    holder = holder.parentElement;
  }
  return undefined;
}

export function joinedValueOf({ boxes }: Boxes): string {
  return boxes.map(({ value }) => value).join('');
}

/** Whether what they hold, or the words on and before them, show that they are for a secret. */
export function areForSecret(row: Boxes): boolean {
  const { boxes, holder } = row;
  const words = [holder, holder.previousElementSibling, boxes[0]]
    .flatMap((each) => (each ? [each.ariaLabel, each.id, each.getAttribute('class'), each.textContent] : []))
    .filter((text) => text && text.length <= LONGEST_CAPTION)
    .join(' ');
  if (boxes[0]?.maxLength === 1) return OF_A_CODE.test(words) || isSecretName(words);
  return isCardNumber(joinedValueOf(row));
}
