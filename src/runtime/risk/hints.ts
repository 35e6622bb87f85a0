// The words that a control has besides its name: its title, id and classes, and those of its icon.
import type { Effect } from '../../messaging/effect';
import type { Harm } from '../../protocol/risk-tags';
import { onlyClearsView } from './label';
import { holds, vocabularyOf } from './lexicon';
import { harmsIn, type Match, Phrase } from './phrase';
import { english } from './vocabulary';
import { wordsOf } from './words';

const FOREIGN_LETTER = /[^\P{L}\p{Script=Latin}]/u;

export function hasWords(name: string): boolean {
  return /\p{L}{2}/u.test(name);
}

/** What is found in a piece of code, without the words that mean nothing there. */
export function tellingIn({ matches }: Phrase): Match[] {
  const markup = new Set(matches.filter(({ kind }) => kind === 'markup').map(({ start }) => start));
  return matches.filter(({ start, end }) => end - start > 1 || !markup.has(start));
}

export function harmsOfHints({ hints, name, lang }: Effect): Harm[] {
  const isNamed = hasWords(name) && !FOREIGN_LETTER.test(name);
  // An icon font draws a name such as `delete_forever` as a picture.
  return [...hints, ...(/^[a-z_]+$/.test(name) ? [name] : [])].flatMap((hint) => {
    const phrase = Phrase.ofCode(hint, lang);
    if (phrase.verbIs('look') || onlyClearsView(phrase)) return [];
    const telling = tellingIn(phrase).filter(({ form }) => form === 'plain');
    return isNamed && hint !== name ? harmsIn(telling, 'command') : harmsIn(telling, 'command', 'code');
  });
}

/** It is in a language that the vocabulary lacks. */
export function isForeign({ name, lang }: Effect): boolean {
  if (FOREIGN_LETTER.test(name)) return true;
  if (!lang || vocabularyOf(lang) || !hasWords(name)) return false;
  // Such pages have English labels too.
  return wordsOf(name).some((word) => !holds(english, word));
}

/** It has no name that can be read, and its icon says nothing either. */
export function isUnreadable(effect: Effect): boolean {
  if (effect.name.trim() && !isForeign(effect)) return false;
  return !effect.hints.some((hint) => Phrase.ofCode(hint).has('icon'));
}
