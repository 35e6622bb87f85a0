// Signs that something is at stake which hold whatever the verb, and so reach verbs that the vocabulary lacks.
import type { Effect } from '../../messaging/effect';
import { onlyClearsView } from './label';
import { hasInfinitive } from './lexicon';
import { Phrase } from './phrase';
import type { RiskTag } from './tags';
import { wordsOfCode } from './words';

const PRICE = /\p{Sc}\s?\d|\d\s?\p{Sc}/u;
const QUESTION = /[?？¿؟]/;

export function namesPrice(text = ''): boolean {
  return PRICE.test(text) || (/\d/.test(text) && Phrase.of(text).has('currency'));
}

/** "Under $25" and "$25 to $50" filter a list. */
export function isPriceRange(text: string): boolean {
  return text.split(/\p{Sc}/u).length > 2 || Phrase.of(text).startsWith('bound');
}

/** Design systems have a class for the red button, such as `btn-danger`. */
export function isStyledAsDanger({ hints, name }: Effect): boolean {
  // Utility classes such as `aria-invalid:border-destructive` are on every button of some sites.
  const classes = hints.filter((hint) => hint !== name).flatMap((hint) => hint.split(' '));
  return classes.some((each) => !each.includes(':') && new Phrase(wordsOfCode(each)).has('danger'));
}

/** A page that stops to ask "…?" thinks that the answer matters. */
export function asksQuestion({ dialog = '' }: Effect): boolean {
  return QUESTION.test(dialog) && !isAboutView(dialog);
}

/** It picks a date, say, or resets a filter. */
export function isAboutView(text = ''): boolean {
  const title = new Phrase(Phrase.of(text).words.slice(0, 4));
  return title.startsWith('look') ? !title.startsWith('warning') && !QUESTION.test(text) : onlyClearsView(title);
}

/** "Your message has been sent" leaves nothing for its "OK" to do. */
export function reportsOutcome({ dialog = '' }: Effect): boolean {
  const text = Phrase.of(dialog);
  // A dialog that offers "Cancel" or names a command still has something to carry out.
  const isPending = text.has('warning') || text.has('end') || text.has('command') || QUESTION.test(dialog);
  return text.has('outcome') && !isPending;
}

/** The button beside "Cancel", at the end of a dialog, is the one that carries the dialog out. */
export function standsBesideCancel({ name, dialog }: Effect): boolean {
  const label = Phrase.of(name).words;
  const text = Phrase.of(dialog);
  const standsAt = (start: number) => label.length > 0 && label.every((word, at) => text.words[start + at] === word);
  const tail = text.words.length - label.length - 1;
  const cancel = text.all('end').findLast(({ start }) => start === tail || start === text.words.length - 1);
  return cancel !== undefined && standsAt(cancel.start === tail ? cancel.end : tail);
}

/** English marks no verb, but a list is plural and a description has a participle: "Failed jobs", "Billing plan". */
function isVerbAndNoun(label: Phrase): boolean {
  const [first = ''] = label.words;
  if (label.startsWith('settle') || label.startsWith('alter')) return label.has('object');
  const isDescription =
    /(?:ed|en|ing|ly|al|\d)$/.test(first) ||
    (['determiner', 'adjective', 'object', 'holding'] as const).some((kind) => label.startsWith(kind));
  return (
    !isDescription &&
    !/[^s]s$/.test(label.words.at(-1) ?? '') &&
    (label.endsWith('object') || label.endsWith('holding'))
  );
}

/** An unknown verb, told by its place or ending, that acts on something of weight: "Conclude this contract". */
export function harmsOfUnknownVerb({ name, lang = '' }: Effect): RiskTag[] {
  const label = Phrase.of(name);
  if (label.words.length < 2 || label.endsWith('record') || label.has('transient')) return [];
  const isCommand =
    label.all('determiner').some(({ start }) => start === 1) ||
    hasInfinitive(label.words, lang) ||
    isVerbAndNoun(label);
  if (!isCommand) return [];
  const harms = label.harms('object');
  return harms.length === 0 && label.has('holding') ? ['unknown'] : harms;
}
