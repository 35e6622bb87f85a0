// From a word as it is written to the words that a vocabulary lists.
import { type Entry, entriesFor, holds } from './lexicon';
import type { Vocabulary } from './vocabulary/vocabulary';

/** A `modifier` is the first part of a compound. */
export type Form = 'plain' | 'plurals' | 'imperatives' | 'inflections' | 'modifier';
export type Base = { word: string; form: Form };
type Rule = { pattern: RegExp; replacement: string; form: Form };

const SHORTEST_BASE = 3;
const SHORTEST_PART = 4;
/** "Zahlen" ends "Verkaufszahlen" too, but a verb's prefix is short. */
const LONGEST_VERB_PREFIX = 6;
const LONGEST_WORD = 40;
const rulesByVocabulary = new Map<Vocabulary, Rule[]>();

function rulesOf(vocabulary: Vocabulary): Rule[] {
  const rules =
    rulesByVocabulary.get(vocabulary) ??
    (['plurals', 'imperatives', 'inflections'] as const).flatMap((form) =>
      vocabulary.grammar[form].split(/\s+/).map((rule) => {
        const [from = '', replacement = ''] = rule.split('>');
        return { pattern: new RegExp(from.startsWith('^') ? from : `${from}$`), replacement, form };
      }),
    );
  rulesByVocabulary.set(vocabulary, rules);
  return rules;
}

/** Only verbs are conjugated, and only nouns have a plural. */
export function canTake({ isVerb }: Pick<Entry, 'isVerb'>, form: Form): boolean {
  return form === 'plain' || isVerb === (form === 'imperatives' || form === 'inflections');
}

function derivedFrom(word: string, vocabulary: Vocabulary): Base[] {
  return rulesOf(vocabulary).flatMap(({ pattern, replacement, form }) => {
    const base = word.replace(pattern, replacement);
    return base !== word && base.length >= SHORTEST_BASE ? { word: base, form } : [];
  });
}

function isListed({ word, form }: Base, vocabulary: Vocabulary): boolean {
  return entriesFor(word, vocabulary).some((entry) => entry.words.length === 1 && canTake(entry, form));
}

function partsOf(word: string, vocabulary: Vocabulary): Base[] {
  const cuts = Array.from({ length: Math.max(0, word.length - SHORTEST_PART - 1) }, (_, at) => at + 2);
  const headAt = (cut: number): Base[] => {
    const rest = word.slice(cut);
    const verbs: Base[] = cut <= LONGEST_VERB_PREFIX ? [{ word: rest, form: 'imperatives' }] : [];
    const plurals = derivedFrom(rest, vocabulary).filter(({ form }) => form === 'plurals');
    const nouns: Base[] = cut >= SHORTEST_BASE ? [{ word: rest, form: 'plurals' }, ...plurals] : [];
    return [...verbs, ...nouns].filter((base) => base.word.length >= SHORTEST_PART && isListed(base, vocabulary));
  };
  const head = cuts.map(headAt).find((bases) => bases.length > 0) ?? [];
  const modifier = cuts
    .map((cut): Base => ({ word: word.slice(0, cut), form: 'modifier' }))
    .findLast((base) => base.word.length > SHORTEST_PART && isListed(base, vocabulary));
  return modifier && !head.some(({ form }) => form === 'imperatives') ? [...head, modifier] : head;
}

/** The word itself, and each dictionary word that it may be a form of. */
export function basesOf(word: string, vocabulary: Vocabulary): Base[] {
  const plain: Base = { word, form: 'plain' };
  if (word.length > LONGEST_WORD) return [plain];
  const derived = derivedFrom(word, vocabulary);
  // A word that is listed means what it is listed as: "compra" is a purchase before it is "buy!".
  if (holds(vocabulary, word)) return [plain, ...derived.filter(({ form }) => form !== 'imperatives')];
  const isCompound = vocabulary.grammar.compounds && !derived.some((base) => isListed(base, vocabulary));
  return [plain, ...derived, ...(isCompound ? partsOf(word, vocabulary) : [])];
}
