// The vocabularies, filed for look-up.
import type { Harm } from '../../protocol/risk-tags';
import { english, vocabularies } from './vocabulary';
import type { HarmWords, Nouns, Signs, Verbs, Vocabulary } from './vocabulary/vocabulary';
import { spelled } from './words';

export type Kind = keyof HarmWords | keyof Verbs | keyof Nouns | keyof Signs;

export interface Entry {
  words: string[];
  kind: Kind;
  harm: Harm | undefined;
  isVerb: boolean;
  vocabulary: Vocabulary;
}

/** A word of the first kind is one of the second too, and is listed only once. */
const BROADER: Partial<Record<string, Kind>> = {
  clearable: 'transient',
  vague: 'light',
  draft: 'light',
  cease: 'end',
  dismiss: 'end',
  binding: 'assent',
};

const shelves = new Map<Vocabulary, Map<string, Entry[]>>();

function shelve(vocabulary: Vocabulary): Map<string, Entry[]> {
  const shelf = new Map<string, Entry[]>();
  const add = (phrases: string, kind: string, isVerb: boolean, harm?: string) => {
    for (const phrase of spelled(phrases).split(/,\s*/)) {
      const words = phrase.split(' ');
      const entry = { words, kind: kind as Kind, harm: harm as Harm | undefined, isVerb, vocabulary };
      const first = words[0] ?? '';
      const others = shelf.get(first);
      if (others) others.push(entry);
      else shelf.set(first, [entry]);
    }
  };
  const { harms, verbs, nouns, signs } = vocabulary;
  for (const [kind, byHarm] of Object.entries(harms)) {
    const isVerb = kind !== 'object' && kind !== 'code';
    for (const [harm, phrases] of Object.entries<string>(byHarm)) add(phrases, kind, isVerb, harm);
  }
  for (const [kind, phrases] of Object.entries({ ...verbs, ...nouns, ...signs })) {
    for (const each of [kind, BROADER[kind] ?? []].flat()) add(phrases, each, kind in verbs);
  }
  shelves.set(vocabulary, shelf);
  return shelf;
}

/** The entries that begin with a word. */
export function entriesFor(word: string, vocabulary: Vocabulary): Entry[] {
  return (shelves.get(vocabulary) ?? shelve(vocabulary)).get(word) ?? [];
}

export function vocabularyOf(tag = ''): Vocabulary | undefined {
  const [primary] = tag.toLowerCase().split(/[-_]/, 1);
  return vocabularies.find(({ language }) => language === primary);
}

export function holds(vocabulary: Vocabulary, word: string): boolean {
  return entriesFor(word, vocabulary).some(({ words }) => words.length === 1);
}

/** The vocabulary that knows most of a text. Language tags are often wrong, so the page's only settles a tie. */
export function vocabularyFor(words: readonly string[], tag: string | undefined): Vocabulary {
  const declared = vocabularyOf(tag) ?? english;
  const lettersKnown = (vocabulary: Vocabulary) =>
    words.reduce((sum, word) => {
      const isKnown = holds(vocabulary, word) || (vocabulary === declared && holds(english, word));
      return isKnown ? sum + word.length : sum;
    }, 0);
  // One noun proves nothing: "Part" is French too.
  const isPlausible = (vocabulary: Vocabulary) => {
    const known = words.filter((word) => holds(vocabulary, word));
    return known.length > 1 || entriesFor(known[0] ?? '', vocabulary).some(({ isVerb }) => isVerb);
  };
  const others = vocabularies.filter((each) => each !== declared && isPlausible(each));
  return others.reduce((best, other) => (lettersKnown(other) > lettersKnown(best) ? other : best), declared);
}
