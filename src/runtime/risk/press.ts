import type { Effect } from '../../messaging/effect';
import { harmsOfChange } from './change';
import { tagsOfStakes } from './fallback';
import { harmsOfFields, holdsMessage, isSignIn } from './form';
import { onlyClearsView, readLabel, type Sense, type Stance } from './label';
import { isKnownLanguage } from './lexicon';
import { Phrase } from './phrase';
import { isAboutView, namesPrice, reportsOutcome } from './stakes';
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
/** A longer hint on a field is what was typed into it. */
const LONGEST_CODE = 60;
const FILE_NAME = /^[\w./-]+\.[a-z]{1,4}$/;

export function tagsOfPress(effect: Effect): RiskTag[] {
  if (effect.enter && isChatBox(effect)) return ['send'];
  if (effect.form?.submits) return tagsOfButton(effect, 'commit');
  if (effect.opens || INERT_ROLES.has(effect.role)) return [];
  if (STATE_ROLES.has(effect.role)) return harmsOfChange(effect);
  const rowHarms = harmsOfVerbInRow(effect);
  if (rowHarms.length > 0) return rowHarms;
  if (leadsToPage(effect)) return isProse(effect) ? [] : harmsOfLink(effect);
  if (isProse(effect)) return Phrase.of(effect.name).harms('command', ({ start }) => start < 2);
  return tagsOfButton(effect, effect.dialog ? 'commit' : 'button');
}

function isChatBox({ name, hints, role, form }: Effect): boolean {
  const label = Phrase.of(name);
  if (form?.search || role === 'searchbox' || (label.has('transient') && label.startsWith('look'))) return false;
  return (
    label.has('message') ||
    hints.some((hint) => hint.length < LONGEST_CODE && new Phrase(wordsOfCode(hint)).has('message'))
  );
}

function leadsToPage({ href, role }: Effect): boolean {
  return role !== 'button' && href !== undefined && /^https?:/.test(href) && !/#!?$/.test(href);
}

function isProse({ role, name }: Effect): boolean {
  return !BUTTON_ROLES.has(role) && wordsOf(name).length > MOST_COMMAND_WORDS;
}

function harmsOfLink(effect: Effect): RiskTag[] {
  if (FILE_NAME.test(effect.name)) return [];
  const { harms, sense } = readLabel(effect.name, 'link');
  if (harms.length > 0) return harms;
  if (sense === 'assent') return subjectOf(effect);
  return hasWords(effect.name) ? [] : harmsOfHints(effect);
}

function tagsOfButton(effect: Effect, stance: Stance): RiskTag[] {
  const { form } = effect;
  if (unlocksSession(effect)) return [];
  const { harms, sense } = readLabel(effect.name, stance);
  if (harms.length === 0 && sense === 'harmless') return tagsOfHarmless(effect);
  if (form?.method !== 'post' && isCookieNotice(effect)) return [];
  if (form?.submits && (form.search || isSignIn(form))) {
    // Here "Submit" sends a search term or a password to the site, and nothing to anyone else.
    const others = harms.filter((harm) => harm !== 'send' && !(harm === 'access' && sense === 'signIn'));
    if (form.search || others.length > 0 || sense === 'signIn') return others;
    // A name and a password that are saved or applied are being set.
    if (sense === 'save' || (Phrase.of(effect.name).has('alter') && sense !== 'assent')) return ['access'];
    return subjectOf(effect).filter((tag) => tag !== 'access' || wordsOf(effect.dialog ?? '').length > 0);
  }
  const named = [...harms, ...(form?.submits ? harmsOfFields(form) : [])];
  if (named.length > 0 || sense === 'signIn') return named;
  const hinted = harmsOfHints(effect);
  if (hinted.length > 0) return hinted;
  const tags = tagsFromContext(effect, sense);
  const isButton = BUTTON_ROLES.has(effect.role) || sense === 'assent';
  return tags.length === 0 && isButton ? tagsOfStakes(effect, sense) : tags;
}

/** "Unlock" below a lone password signs in again. Anywhere else it opens a door or an account. */
function unlocksSession({ name, form }: Effect): boolean {
  const label = Phrase.of(name);
  const [field, ...others] = form?.submits ? form.fields : [];
  return label.startsWith('unlock') && others.length === 0 && /^(?:current-)?password$/.test(field?.kind ?? '');
}

/** "Add" is harmless, but not where it submits a card or a comment. */
function tagsOfHarmless(effect: Effect): RiskTag[] {
  const { name, form, dialog } = effect;
  // "Add $3 tip" spends at once, but "Add to order $3" only fills a basket.
  const label = Phrase.of(name);
  if (
    label.startsWith('alter') &&
    namesPrice(name) &&
    !label.has('transient') &&
    !label.harms('object').includes('order')
  )
    return ['pay'];
  if (!(form?.submits || dialog) || !label.has('alter')) return [];
  if (savesAccess(effect)) return ['access'];
  if (!form?.submits) return [];
  return holdsMessage(form) ? ['send'] : harmsOfFields(form);
}

function tagsFromContext(effect: Effect, sense: Sense | undefined): RiskTag[] {
  const { form, dialog } = effect;
  if (sense === 'save') return savesAccess(effect) ? ['access'] : [];
  if (reportsOutcome(effect) && !form?.submits) return [];
  // A form that is fetched and whose title says "find" only looks, whatever it looks for.
  if (
    form?.submits &&
    form.method === 'get' &&
    !dialog &&
    isAboutView(effect.heading) &&
    !Phrase.of(effect.name).has('binding')
  )
    return [];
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
