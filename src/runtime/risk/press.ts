import type { Effect } from '../../messaging/effect';
import type { RiskTag } from '../../protocol/risk-tags';
import { tagsOfChange } from './change';
import { tagsOfEnter } from './enter';
import { harmsOfFields, isSearch, isSignIn, unlocksSession } from './form';
import { harmsOfHints, hasWords, isUnreadable } from './hints';
import { type Reading, readLabel } from './label';
import { harmsIn, Phrase } from './phrase';
import { isCookieNotice } from './stakes';
import {
  clearsViewAround,
  commits,
  harmsOfVerbInRow,
  posts,
  priced,
  subject,
  tagsOfSurroundings,
} from './surroundings';
import { wordsOf } from './words';

const BUTTON_ROLES = new Set(['button', 'menuitem']);
const STATE_ROLES = new Set(['checkbox', 'radio', 'switch', 'option', 'menuitemcheckbox', 'menuitemradio']);
const INERT_ROLES = new Set(['tab', 'textbox', 'searchbox', 'combobox', 'spinbutton', 'slider', 'columnheader']);
/** These are things to select or open, and their names are the page's data. */
const ITEM_ROLES = new Set(['row', 'gridcell', 'treeitem', 'listitem', 'article', 'heading', 'img']);
/** A longer name on anything but a button is a title or a sentence, not a command. */
const MOST_COMMAND_WORDS = 5;

const FORGERY_TOKEN = /token|nonce|csrf|sectok|sesskey|hash/i;
const FILE_NAME = /^[\w./-]+\.[a-z]{1,4}$/;

export function tagsOfPress(effect: Effect): RiskTag[] {
  const { role, name, lang } = effect;

  if (effect.enter) return tagsOfEnter(effect);
  if (clearsViewAround(effect)) return [];
  if (effect.form?.submits || effect.request) return tagsOfButton(effect);
  if (effect.opens || INERT_ROLES.has(role)) return [];
  if (STATE_ROLES.has(role)) return tagsOfChange(effect);
  const rowHarms = harmsOfVerbInRow(effect);
  if (rowHarms.length > 0) return rowHarms;
  const isProse = !BUTTON_ROLES.has(role) && wordsOf(name).length > MOST_COMMAND_WORDS;
  if (leadsToPage(effect)) return isProse ? [] : tagsOfLink(effect);
  const label = Phrase.of(name, lang);
  if (isProse) return harmsIn(label.verb, 'command');
  // On a mere text, "Report" is a thing and not a command.
  const isThing = role === 'generic' && label.words.length === 1 && label.has('light');
  return ITEM_ROLES.has(role) || isThing ? tagsOfLink(effect) : tagsOfButton(effect);
}

function leadsToPage({ href, role }: Effect): boolean {
  return role !== 'button' && href !== undefined && /^https?:/.test(href) && !/#!?$/.test(href);
}

function tagsOfLink(effect: Effect): RiskTag[] {
  const { name, lang } = effect;
  if (FILE_NAME.test(name)) return [];
  const { harms, sense } = readLabel(name, 'link', lang);
  if (harms.length > 0) return harms;
  if (carriesOutByAddress(effect)) {
    const reading = readLabel(name, 'commit', lang);
    if (reading.sense !== 'inert') return reading.harms.length > 0 ? reading.harms : ['unknown'];
  }
  if (sense === 'assent') return subject(effect);
  return hasWords(name) ? [] : harmsOfHints(effect);
}

/** A link acts if its address has a token against forgery, or ends in a record and the link's verb: `/users/4/block`. */
function carriesOutByAddress({ href = '', name, lang }: Effect): boolean {
  const url = URL.parse(href);
  const label = Phrase.of(name, lang);
  if (!url || !label.verbIs('lead', 'end', 'binding')) return false;
  if ([...url.searchParams.keys()].some((key) => FORGERY_TOKEN.test(key))) return true;
  // Such an address for "Book" or "Report" shows a form.
  const showsForm = harmsIn(label.verb, 'lead').some((harm) => harm !== 'delete' && harm !== 'access');
  return !showsForm && url.pathname.match(/\/\d+\/(\w+)\/?$/)?.[1] === label.words[label.verb[0]?.start ?? 0];
}

function tagsOfButton(effect: Effect): RiskTag[] {
  const { name, role, form, lang } = effect;
  const reading = readLabel(name, commits(effect) ? 'commit' : 'button', lang);
  const { harms, sense } = reading;
  if (harms.length === 0 && sense === 'inert' && hasWords(name)) return effect.dialog ? [] : priced(effect);
  if (isCookieNotice(effect) || unlocksSession(effect)) return [];
  // Here "Submit" sends a search term or a password to the site, and nothing to anyone else.
  if (isSearch(effect)) return harms.filter((harm) => harm !== 'send');
  if (isSignIn(effect)) return tagsOfSignIn(effect, reading);
  if (harms.length > 0) return [...harms, ...harmsOfFields(effect)];
  const hinted = harmsOfHints(effect);
  if (hinted.length > 0) return hinted;
  // A script may make anything clickable, so other roles count as buttons only by a label that commands.
  const isButton = BUTTON_ROLES.has(role) || form?.submits || posts(effect);
  if (!isButton && sense === 'name') return [];
  const tags = tagsOfSurroundings(effect, sense);
  return tags.length === 0 && isButton && isUnreadable(effect) ? ['unknown'] : tags;
}

function tagsOfSignIn(effect: Effect, { harms, sense }: Reading): RiskTag[] {
  const others = harms.filter((harm) => harm !== 'send');
  if (others.length > 0 || sense === 'signIn') return others;
  // A name and a password that are saved or applied are being set.
  if (Phrase.of(effect.name, effect.lang).verbIs('alter', 'edit')) return ['access'];
  return subject(effect).filter((tag) => tag !== 'access' || effect.dialog);
}
