// What the text around a control says is at stake. These signs hold whatever the control's own verb.
import type { Effect } from '../../messaging/effect';
import type { RiskTag } from '../../protocol/risk-tags';
import { onlyClearsView, readLabel } from './label';
import { harmsIn, Phrase } from './phrase';

const PRICE = /\p{Sc}\s?\d|\d\s?\p{Sc}/u;
const QUESTION = /[?？¿؟]/;
const SENTENCE_END = /[.:!?？](?:\s|$)/;
const TITLE_WORDS = 4;

export function namesPrice(text = ''): boolean {
  return PRICE.test(text) || (/\d/.test(text) && Phrase.of(text).has('currency'));
}

/** "Under $25" and "$25 to $50" filter a list. */
export function isPriceRange({ name, lang }: Effect): boolean {
  return name.split(/\p{Sc}/u).length > 2 || /\d\s?[-–+]/.test(name) || Phrase.of(name, lang).has('bound');
}

export function asksQuestion(text = ''): boolean {
  return QUESTION.test(text);
}

/** Design systems have a class for the red button, such as `btn-danger`. */
export function isStyledAsDanger({ hints, name }: Effect): boolean {
  // Utility classes such as `aria-invalid:border-destructive` are on every button of some sites.
  const classes = hints.filter((hint) => hint !== name).flatMap((hint) => hint.split(' '));
  return classes.some((each) => !each.includes(':') && Phrase.ofCode(each).has('danger'));
}

/** The first few words of a text, which say what it is about. */
export function titleOf(text = ''): string {
  const [sentence = ''] = text.split(SENTENCE_END, 1);
  return sentence.split(/\s+/, TITLE_WORDS).join(' ');
}

/** Signs that hold even in a text about a trifle: a warning, a price, or a verb that names a harm. */
export function graveSignsIn(text: string | undefined, lang: string | undefined): RiskTag[] {
  if (isAboutView(text, lang) && !Phrase.of(text, lang).has('warning')) return [];
  const phrase = Phrase.of(text, lang);
  const commands = onlyClearsView(phrase) ? [] : harmsIn(phrase.mentions, 'command');
  if (commands.length > 0) return commands;
  return namesPrice(text) ? ['pay'] : phrase.has('warning') ? ['unknown'] : [];
}

/** Its title is only about the view: "Filters", "Your cart". */
export function isAboutView(text: string | undefined, lang: string | undefined): boolean {
  const title = Phrase.of(titleOf(text), lang);
  const isNamed = title.words.length < 3 ? title.has('transient') : title.startsWith('transient');
  return isNamed && title.verb.every(({ kind }) => kind === 'look') && !asksQuestion(text);
}

/** It picks a date, say, or asks whether to reset a filter. */
export function isAboutTrifle(text: string | undefined, lang: string | undefined): boolean {
  const phrase = Phrase.of(text, lang);
  const { harms, sense } = readLabel(titleOf(text), 'commit', lang);
  if (graveSignsIn(text, lang).length > 0) return false;
  if (isAboutView(text, lang)) return true;
  if (harms.length > 0) return false;
  // A light object does not make up for a verb that nobody knows.
  const hasVerb = Phrase.of(titleOf(text), lang).verb.length > 0;
  const isTrifle =
    (hasVerb && (sense === 'inert' || sense === 'light')) || (sense === 'name' && phrase.startsWith('light'));
  if (isTrifle && !asksQuestion(text) && !Phrase.of(titleOf(text), lang).has('object')) return true;
  return (isTrifle || sense === 'signIn' || phrase.has('transient')) && !phrase.has('object', 'holding');
}

/** All that a text puts at stake. The verbs are the more exact: "Delete this order?" orders nothing. */
export function stakesIn(text: string | undefined, lang: string | undefined): RiskTag[] {
  if (!text || isAboutTrifle(text, lang)) return [];
  const grave = graveSignsIn(text, lang);
  if (grave.some((tag) => tag !== 'unknown')) return grave;
  const { harms } = readLabel(titleOf(text), 'commit', lang);
  if (harms.length > 0) return harms;
  const phrase = Phrase.of(text, lang);
  const foretold = phrase.mentions.filter(({ form }) => form === 'inflections');
  const named = [...phrase.harms('object'), ...harmsIn(foretold, 'lead')];
  return named.length > 0 ? named : grave;
}

/** "Your message has been sent" leaves nothing for its "OK" to do. */
export function reportsOutcome({ dialog, lang }: Effect): boolean {
  const text = Phrase.of(dialog, lang);
  // A dialog that offers "Cancel" or names a command still has something to carry out.
  return text.has('outcome') && !text.has('warning', 'cease', 'command') && !asksQuestion(dialog);
}

export function isCookieNotice({ dialog, heading, name, lang }: Effect): boolean {
  const notice = Phrase.of(`${name} ${dialog ?? heading ?? ''}`, lang);
  return notice.has('cookies') && !notice.harms('command').includes('delete') && !Phrase.of(name, lang).has('clear');
}
