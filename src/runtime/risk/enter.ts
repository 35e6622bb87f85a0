import type { Effect } from '../../messaging/effect';
import type { RiskTag } from '../../protocol/risk-tags';
import { harmsOfFields } from './form';
import { isForeign } from './hints';
import { readLabel } from './label';
import { Phrase } from './phrase';
import { tagsOfSurroundings } from './surroundings';

/** A longer hint on a field is what was typed into it. */
const LONGEST_CODE = 60;
/** A field that is named like this invites free text. */
const TRAILS_OFF = /(?:…|\.{3})$/;

/** Enter in a field that no button stands for: a chat box sends, and a field for a sum commits it. */
export function tagsOfEnter(effect: Effect): RiskTag[] {
  const { name, hints, role, form, heading, dialog, lang } = effect;
  const label = Phrase.of(name, lang);
  const codes = hints.filter((hint) => hint.length < LONGEST_CODE).map((hint) => Phrase.ofCode(hint, lang));
  if (form?.search || role === 'searchbox') return [];
  if (role === 'textbox' && isForeign(effect)) return codes.some((code) => code.has('clearable')) ? [] : ['unknown'];
  // "Search messages" looks, but "What's on your mind?" does not.
  const isPrompt = label.matches.some(({ kind, start, end }) => kind === 'message' && end - start > 1);
  if (label.verbIs('look') && !isPrompt) return [];
  if ([label, ...codes].some((phrase) => phrase.has('message'))) return ['send'];
  if ([label, ...codes].some((phrase) => phrase.verbIs('look')) || label.has('transient')) return [];
  const { harms, sense } = readLabel(name, 'commit', lang);
  // A field with one word for a name is named by a noun: "Email", "Order".
  const commands = label.words.length > 1;
  if (commands && harms.length > 0) return harms;
  if (label.has('paymentField')) return ['pay'];
  if (label.has('light')) return [];
  if (label.has('audience') || Phrase.of(heading, lang).has('message')) return ['send'];
  const around = dialog ? tagsOfSurroundings({ ...effect, name: '' }, 'proceed') : harmsOfFields(effect);
  const isUnclear = (commands && sense === 'unclear') || TRAILS_OFF.test(name);
  return around.length === 0 && isUnclear && role === 'textbox' ? ['unknown'] : around;
}
