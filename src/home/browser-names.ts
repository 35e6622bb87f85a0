import { bestNamed, collapse, fold, shorten } from '../protocol/text';

const MAX_LENGTH = 60;

interface Named {
  name: string;
}

/** Foreign text as one line that can neither steer a terminal nor turn the text around it. */
export function printable(text: string): string {
  return collapse(text.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, ' '));
}

/** The form in which case, accents, spacing and punctuation no longer matter. */
function plainName(name: string): string {
  const letters = name.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  return fold(letters.replace(/\p{P}/gu, ' ')) || name;
}

const squeezed = (name: string) => plainName(name).replaceAll(' ', '');

/** The browser with this name, else those whose names hold its words. */
export function named<T extends Named>(browsers: readonly T[], wanted: string): T[] {
  const same = browsers.filter(({ name }) => squeezed(name) === squeezed(wanted));
  return same.length > 0 ? same : bestNamed(browsers, plainName(wanted), ({ name }) => plainName(name)).matches;
}

/** The name that is wanted, numbered if it could be taken for one of the others'. */
export function freeName(wanted: string, others: readonly Named[]): string {
  const taken = new Set(others.map(({ name }) => squeezed(name)));
  const stem = printable(wanted) || 'Browser';
  for (let number = 1; ; number++) {
    const suffix = number === 1 ? '' : ` ${number}`;
    const name = shorten(stem, MAX_LENGTH - suffix.length) + suffix;
    if (!taken.has(squeezed(name))) return name;
  }
}

export function listNames(browsers: readonly Named[], separator = ', '): string {
  return browsers.map(({ name }) => JSON.stringify(name)).join(separator);
}
