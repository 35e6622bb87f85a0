import type { Harm } from './tags';
import { german } from './vocabulary/de';
import { english } from './vocabulary/en';
import { spanish } from './vocabulary/es';
import { french } from './vocabulary/fr';
import type { HarmWords, PlainWords } from './vocabulary/vocabulary';
import { wordsOf } from './words';

// All of them apply to every page, because language tags are often wrong and labels often mixed.
const vocabularies = [english, german, french, spanish];

type Kind = keyof HarmWords | keyof PlainWords;
type Entry = { words: string[]; kind: Kind; harm: Harm | undefined };
export type Match = { kind: Kind; harm: Harm | undefined; start: number; end: number };

let entriesByFirstWord: Map<string, Entry[]> | undefined;

function buildIndex(): Map<string, Entry[]> {
  const index = new Map<string, Entry[]>();
  const add = (phrases: string, kind: string, harm?: string) => {
    for (const words of phrases.split(',').map(wordsOf)) {
      const [first = ''] = words;
      index.set(first, [...(index.get(first) ?? []), { words, kind: kind as Kind, harm: harm as Harm | undefined }]);
    }
  };
  for (const { harms, plain } of vocabularies) {
    for (const [kind, phrases] of Object.entries(plain)) add(phrases, kind);
    for (const [kind, byHarm] of Object.entries(harms)) {
      for (const [harm, phrases] of Object.entries<string>(byHarm)) add(phrases, kind, harm);
    }
  }
  return index;
}

export function isKnownLanguage(tag: string): boolean {
  const [primary] = tag.toLowerCase().split(/[-_]/, 1);
  return vocabularies.some(({ language }) => language === primary);
}

/** "Sign in" signs nothing, and "Send to back" sends nothing. */
function isIdiomOver(idiom: Match, match: Match): boolean {
  return match.harm !== undefined && idiom.end > match.end && ['harmless', 'signIn', 'commit'].includes(idiom.kind);
}

/** A run of words, with all that the vocabulary finds in it. */
export class Phrase {
  readonly #matches: Match[] = [];

  constructor(readonly words: readonly string[]) {
    entriesByFirstWord ??= buildIndex();
    for (const [start, word] of words.entries()) {
      const found: Match[] = [];
      for (const { words: wanted, kind, harm } of entriesByFirstWord.get(word) ?? []) {
        if (wanted.every((each, offset) => each === words[start + offset])) {
          found.push({ kind, harm, start, end: start + wanted.length });
        }
      }
      this.#matches.push(...found.filter((match) => !found.some((other) => isIdiomOver(other, match))));
    }
  }

  static of(text = ''): Phrase {
    return new Phrase(wordsOf(text));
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
