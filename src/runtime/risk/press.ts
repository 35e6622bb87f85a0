import type { Effect } from '../../messaging/effect';
import { harmsOfChange } from './change';
import { harmsOfFields, holdsMessage, isSignIn } from './form';
import { onlyClearsView, readLabel, type Sense, type Stance } from './label';
import { isKnownLanguage, Phrase } from './phrase';
import { echoesDialog, harmsOfVerbInRow, isCookieNotice, savesAccess, subjectOf } from './surroundings';
import type { Harm, RiskTag } from './tags';
import { wordsOf, wordsOfCode } from './words';

const BUTTON_ROLES = new Set(['button', 'menuitem']);
const STATE_ROLES = new Set(['checkbox', 'radio', 'switch', 'option', 'menuitemcheckbox', 'menuitemradio']);
const INERT_ROLES = new Set(['tab', 'textbox', 'searchbox', 'combobox', 'spinbutton', 'slider', 'columnheader']);
const HARMLESS_HINTS = ['look', 'harmless', 'clear', 'save', 'proceed'] as const;
const FOREIGN_LETTER = /[^\P{L}\p{Script=Latin}]/u;
/** A longer name on anything but a button is a title or a sentence, not a command. */
const MOST_COMMAND_WORDS = 5;

export function tagsOfPress(effect: Effect): RiskTag[] {
  if (effect.enter && !effect.form?.search && Phrase.of(effect.name).has('message')) return ['send'];
  if (effect.form?.submits) return tagsOfButton(effect, 'commit');
  if (effect.opens || INERT_ROLES.has(effect.role)) return [];
  if (STATE_ROLES.has(effect.role)) return harmsOfChange(effect);
  const rowHarms = harmsOfVerbInRow(effect);
  if (rowHarms.length > 0) return rowHarms;
  if (leadsToPage(effect)) return isProse(effect) ? [] : harmsOfLink(effect);
  if (isProse(effect)) return Phrase.of(effect.name).harms('command', ({ start }) => start < 2);
  return tagsOfButton(effect, effect.dialog ? 'commit' : 'button');
}

function leadsToPage({ href, role }: Effect): boolean {
  return role !== 'button' && href !== undefined && /^https?:/.test(href) && !/#!?$/.test(href);
}

function isProse({ role, name }: Effect): boolean {
  return !BUTTON_ROLES.has(role) && wordsOf(name).length > MOST_COMMAND_WORDS;
}

function harmsOfLink(effect: Effect): RiskTag[] {
  const { harms, sense } = readLabel(effect.name, 'link');
  if (harms.length > 0) return harms;
  if (sense === 'assent') return subjectOf(effect);
  return hasWords(effect.name) ? [] : harmsOfHints(effect);
}

function tagsOfButton(effect: Effect, stance: Stance): RiskTag[] {
  const { form } = effect;
  const { harms, sense } = readLabel(effect.name, stance);
  if (harms.length === 0 && sense === 'harmless') return tagsOfHarmless(effect);
  if (stance === 'commit' && form?.method !== 'post' && isCookieNotice(effect)) return [];
  if (form?.submits && (form.search || isSignIn(form))) {
    // Here "Submit" sends a search term or a password to the site, and nothing to anyone else.
    const others = harms.filter((harm) => harm !== 'send');
    if (form.search || others.length > 0 || sense === 'signIn') return others;
    return subjectOf(effect).filter((tag) => tag !== 'access' || wordsOf(effect.dialog ?? '').length > 0);
  }
  const named = [...harms, ...(form?.submits ? harmsOfFields(form) : [])];
  if (named.length > 0 || sense === 'signIn') return named;
  const hinted = harmsOfHints(effect);
  return hinted.length > 0 ? hinted : tagsFromContext(effect, sense);
}

/** "Add" is harmless, but not where it submits a card or a comment. */
function tagsOfHarmless({ name, form }: Effect): RiskTag[] {
  if (!form?.submits || !Phrase.of(name).has('alter')) return [];
  return holdsMessage(form) ? ['send'] : harmsOfFields(form);
}

function tagsFromContext(effect: Effect, sense: Sense | undefined): RiskTag[] {
  const { form, dialog } = effect;
  if (sense === 'save') return savesAccess(effect) ? ['access'] : [];
  const commits = form?.submits || (dialog !== undefined && BUTTON_ROLES.has(effect.role));
  if (commits || sense === 'assent') {
    const subject = subjectOf(effect);
    if (subject.length > 0) return subject;
  }
  if (form?.submits && holdsMessage(form)) return ['send'];
  if (sense === 'proceed') return [];
  if (form?.submits && form.method === 'post') return ['unknown'];
  return !sense && (isUnreadable(effect) || (commits && echoesDialog(effect))) ? ['unknown'] : [];
}

/** A button without a name, or named in a language that the vocabulary lacks, whose icon says nothing either. */
function isUnreadable({ role, name, lang, hints, form }: Effect): boolean {
  if (!BUTTON_ROLES.has(role) && !form?.submits) return false;
  const isForeign = FOREIGN_LETTER.test(name) || (hasWords(name) && !!lang && !isKnownLanguage(lang));
  if (name.trim() && !isForeign) return false;
  const phrases = hints.map((hint) => new Phrase(wordsOfCode(hint)));
  return !phrases.some((hint) => HARMLESS_HINTS.some((kind) => hint.has(kind)));
}

function harmsOfHints({ hints, name }: Effect): Harm[] {
  return hints.flatMap((hint) => {
    const phrase = new Phrase(wordsOfCode(hint));
    if (phrase.startsWith('look') || onlyClearsView(phrase)) return [];
    // Every other form has a button whose id is "submit".
    const commands = phrase.harms('command', ({ start }) => phrase.words[start] !== 'submit');
    if (hasWords(name) && !FOREIGN_LETTER.test(name)) return commands;
    return [...commands, ...phrase.harms('code', ({ start }) => !/^(?:cancel|drop)$/.test(phrase.words[start] ?? ''))];
  });
}

function hasWords(name: string): boolean {
  return /\p{L}{2}/u.test(name);
}
