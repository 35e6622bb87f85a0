import type { Harm } from '../../protocol/risk-tags';
import { type Entry, entriesFor, holds, type Kind, vocabularyFor } from './lexicon';
import { english, vocabularies } from './vocabulary';
import type { HarmWords, Vocabulary } from './vocabulary/vocabulary';
import { type Base, basesOf, canTake, type Form } from './word-forms';
import { wordsOf, wordsOfCode } from './words';

export type Match = Omit<Entry, 'words'> & { start: number; end: number; form: Form };

// Many rules read the same name and dialog, one after the other.
const recent = new Map<string, Phrase>();
const MOST_KEPT = 64;
const LONGEST_KEPT = 1000;
const HIDING = new Set<Kind>(['idiom', 'object', 'holding', 'light', 'transient']);

function matchesIn(words: readonly string[], vocabulary: Vocabulary): Match[] {
  const bases = new Map<string, Base[]>([...new Set(words)].map((word) => [word, basesOf(word, vocabulary)]));
  const basesAt = (at: number) => bases.get(words[at] ?? '') ?? [];
  const matches: Match[] = [];
  for (let start = 0; start < words.length; start++) {
    for (const { word, form } of basesAt(start)) {
      for (const { words: own, ...entry } of entriesFor(word, vocabulary)) {
        const follows = own.every((each, at) => at === 0 || basesAt(start + at).some((base) => base.word === each));
        if (follows && canTake(entry, form)) matches.push({ ...entry, start, end: start + own.length, form });
      }
    }
  }
  return matches;
}

/** A phrase hides the words in it: "sign in" signs nothing, and a "pull request" requests nothing. */
function longestOf(matches: Match[]): Match[] {
  const sorted = matches.toSorted((a, b) => a.start - b.start || b.end - a.end);
  let cover: Match | undefined;
  return sorted.filter((match) => {
    if (cover && match.end <= cover.end)
      return match.kind === 'warning' || (match.start === cover.start && match.end === cover.end);
    if (match.form !== 'inflections' && (match.isVerb || HIDING.has(match.kind))) cover = match;
    return true;
  });
}

/** A run of words, with all that the vocabulary finds in it. */
export class Phrase {
  readonly vocabulary: Vocabulary;
  /** Without verbs that only tell of something, as in "Deleted items". */
  readonly matches: Match[];
  /** With them. */
  readonly mentions: Match[];

  constructor(
    readonly words: readonly string[],
    lang?: string,
  ) {
    const vocabulary = vocabularyFor(words, lang);
    const isBorrowed = ({ start, end }: Match) => end - start > 1 || !holds(vocabulary, words[start] ?? '');
    // Every language borrows from English, and a verb that names a harm counts in whichever language it comes.
    const borrowed = vocabularies
      .filter((other) => other !== vocabulary)
      .flatMap((other) =>
        other === english
          ? matchesIn(words, other)
          : words.flatMap((word, start): Match[] =>
              entriesFor(word, other)
                .filter((entry) => entry.kind === 'command' && entry.words.length === 1)
                .map((entry) => ({ ...entry, start, end: start + 1, form: 'plain' })),
            ),
      );
    this.vocabulary = vocabulary;
    this.mentions = longestOf([...matchesIn(words, vocabulary), ...borrowed.filter(isBorrowed)]);
    const subjects = new Set(this.mentions.filter(({ kind }) => kind === 'subject').map(({ end }) => end));
    this.matches = this.mentions.filter(({ form, start }) => form !== 'inflections' || subjects.has(start));
  }

  static of(text = '', lang?: string): Phrase {
    if (text.length > LONGEST_KEPT) return new Phrase(wordsOf(text), lang);
    if (recent.size > MOST_KEPT) recent.clear();
    const key = `${lang} ${text}`;
    const phrase = recent.get(key) ?? new Phrase(wordsOf(text), lang);
    recent.set(key, phrase);
    return phrase;
  }

  /** An id, a class or a part of an address. */
  static ofCode(code: string, lang?: string): Phrase {
    return Phrase.of(wordsOfCode(code).join(' '), lang);
  }

  /** The entries for the word that serves as the verb, if one does. */
  get verb(): Match[] {
    let opening = 0;
    for (const { kind, start, end } of this.matches)
      if (start === opening && (kind === 'filler' || kind === 'subject') && end < this.words.length) opening = end;
    const verbs = this.matches.filter(
      ({ isVerb, kind, start, form, vocabulary }) =>
        (isVerb || kind === 'idiom') &&
        (start <= opening ||
          (vocabulary.grammar.verbAt !== 'start' && (form === 'plain' || vocabulary.grammar.compounds))),
    );
    // "Nicht" in "Nicht löschen" comes first even where the verb comes last.
    const isLast = this.vocabulary.grammar.verbAt === 'last';
    const chosen = isLast ? (verbs.find(({ kind }) => kind === 'decline') ?? verbs.at(-1)) : verbs[0];
    return verbs.filter(({ start }) => start === chosen?.start);
  }

  verbIs(...kinds: Kind[]): boolean {
    return this.verb.some(({ kind }) => kinds.includes(kind));
  }

  has(...kinds: Kind[]): boolean {
    return this.matches.some(({ kind }) => kinds.includes(kind));
  }

  startsWith(...kinds: Kind[]): boolean {
    return this.matches.some(({ kind, start }) => kinds.includes(kind) && start === 0);
  }

  endsWith(...kinds: Kind[]): boolean {
    return this.matches.some(
      ({ kind, end, form }) => kinds.includes(kind) && end === this.words.length && form !== 'modifier',
    );
  }

  harms(kind: keyof HarmWords): Harm[] {
    return harmsIn(this.matches, kind);
  }
}

export function harmsIn(matches: Match[], ...kinds: (keyof HarmWords)[]): Harm[] {
  return matches.flatMap(({ kind, harm }) => (harm && kinds.includes(kind as keyof HarmWords) ? harm : []));
}
