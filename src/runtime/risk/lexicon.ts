import type { Harm } from './tags';
import { german } from './vocabulary/de';
import { english } from './vocabulary/en';
import { spanish } from './vocabulary/es';
import { french } from './vocabulary/fr';
import type { HarmWords, PlainWords, Vocabulary } from './vocabulary/vocabulary';
import { wordsOf } from './words';

// All of them apply to every page, because language tags are often wrong and labels often mixed.
const vocabularies = [english, german, french, spanish];

export type Kind = keyof HarmWords | keyof PlainWords;
type Entry = { words: string[]; kind: Kind; harm: Harm | undefined };
type Shelf = Map<string, Entry[]>;

/** Stems and endings are filed under this many letters, so none may be shorter. */
const KEY_LENGTH = 4;

let shelves: Record<'whole' | 'stems' | 'endings', Shelf> | undefined;

function buildShelves(): NonNullable<typeof shelves> {
  const [whole, stems, endings]: [Shelf, Shelf, Shelf] = [new Map(), new Map(), new Map()];
  const file = (shelf: Shelf, key: string, entry: Entry) => shelf.set(key, [...(shelf.get(key) ?? []), entry]);
  const add = (phrases: string, kind: string, harm?: string) => {
    for (const phrase of phrases.split(',').map((each) => each.trim())) {
      const entry = { words: wordsOf(phrase), kind: kind as Kind, harm: harm as Harm | undefined };
      const [first = ''] = entry.words;
      if (phrase.endsWith('*')) file(stems, first.slice(0, KEY_LENGTH), entry);
      else if (phrase.startsWith('*')) file(endings, first.slice(-KEY_LENGTH), entry);
      else file(whole, first, entry);
    }
  };
  for (const { harms, plain } of vocabularies) {
    for (const [kind, phrases] of Object.entries(plain)) add(phrases, kind);
    for (const [kind, byHarm] of Object.entries(harms)) {
      for (const [harm, phrases] of Object.entries<string>(byHarm)) add(phrases, kind, harm);
    }
  }
  return { whole, stems, endings };
}

/** The entries of the vocabulary that begin at one word of a text. */
export function entriesAt(words: readonly string[], start: number): Entry[] {
  shelves ??= buildShelves();
  const word = words[start] ?? '';
  const found = shelves.whole.get(word)?.filter((entry) => entry.words.every((w, at) => w === words[start + at])) ?? [];
  for (const entry of shelves.stems.get(word.slice(0, KEY_LENGTH)) ?? []) {
    if (word.startsWith(entry.words[0] ?? '')) found.push(entry);
  }
  for (const entry of shelves.endings.get(word.slice(-KEY_LENGTH)) ?? []) {
    if (word.endsWith(entry.words[0] ?? '')) found.push(entry);
  }
  return found;
}

function vocabularyOf(tag: string): Vocabulary | undefined {
  const [primary] = tag.toLowerCase().split(/[-_]/, 1);
  return vocabularies.find(({ language }) => language === primary);
}

export function isKnownLanguage(tag: string): boolean {
  return vocabularyOf(tag) !== undefined;
}

export function hasInfinitive(words: readonly string[], tag: string): boolean {
  const infinitive = vocabularyOf(tag)?.infinitive;
  return infinitive?.endings.some((ending) => words.at(infinitive.at)?.endsWith(ending)) ?? false;
}
