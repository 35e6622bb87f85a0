import { entriesAt, type Kind } from './lexicon';
import type { Harm } from './tags';
import type { HarmWords } from './vocabulary/vocabulary';
import { wordsOf } from './words';

export type Match = { kind: Kind; harm: Harm | undefined; start: number; end: number };

// Many rules read the same name and dialog, one after the other.
const recent = new Map<string, Phrase>();
const MOST_KEPT = 16;
const LONGEST_KEPT = 1000;

/** "Sign in" signs nothing, and "Send to back" sends nothing. */
function isIdiomOver(idiom: Match, match: Match): boolean {
  return match.harm !== undefined && idiom.end > match.end && ['harmless', 'signIn', 'commit'].includes(idiom.kind);
}

/** A run of words, with all that the vocabulary finds in it. */
export class Phrase {
  readonly #matches: Match[] = [];

  constructor(readonly words: readonly string[]) {
    for (let start = 0; start < words.length; start++) {
      const entries = entriesAt(words, start);
      if (entries.length === 0) continue;
      const found = entries.map(({ kind, harm, words: { length } }) => ({ kind, harm, start, end: start + length }));
      this.#matches.push(...found.filter((match) => !found.some((other) => isIdiomOver(other, match))));
    }
  }

  static of(text = ''): Phrase {
    if (text.length > LONGEST_KEPT) return new Phrase(wordsOf(text));
    if (recent.size > MOST_KEPT) recent.clear();
    const phrase = recent.get(text) ?? new Phrase(wordsOf(text));
    recent.set(text, phrase);
    return phrase;
  }

  all(kind: Kind): Match[] {
    return this.#matches.filter((match) => match.kind === kind);
  }

  has(kind: Kind): boolean {
    return this.#matches.some((match) => match.kind === kind);
  }

  startsWith(kind: Kind): boolean {
    return this.#matches.some((match) => match.kind === kind && match.start === 0);
  }

  endsWith(kind: Kind): boolean {
    return this.#matches.some((match) => match.kind === kind && match.end === this.words.length);
  }

  harms(kind: keyof HarmWords, where: (match: Match) => boolean = () => true): Harm[] {
    return this.#matches.flatMap((match) => (match.kind === kind && match.harm && where(match) ? match.harm : []));
  }
}
