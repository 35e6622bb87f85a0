import type { Effect } from '../../messaging/effect';
import type { Harm, RiskTag } from '../../protocol/risk-tags';
import { harmsOfHints, hasWords, isForeign } from './hints';
import { isState, readLabel } from './label';
import { harmsIn, Phrase } from './phrase';
import { namesPrice } from './stakes';

/** A choice of how to pay or what to be sent does neither. These harms may follow from the choice itself. */
const IMMEDIATE_HARMS = new Set<Harm>(['delete', 'publish', 'access']);

/** A checkbox, switch or list may take effect at once, with no button after it. */
export function tagsOfChange(effect: Effect): RiskTag[] {
  const { name, option, role, form, heading, lang } = effect;
  const label = Phrase.of(name, lang);
  const section = Phrase.of(heading, lang);
  const isFilter = section.has('clearable') && (section.verbIs('look') || section.endsWith('clearable'));
  if (form?.search || (isFilter && section.words.length < 5 && !section.has('guarded')))
    return deletions(Phrase.of(option, lang));
  if (option !== undefined) return tagsOfOption(effect, option);
  if (role === 'switch') return isForeign(effect) ? ['unknown'] : tagsOfSwitch(effect);
  if (label.verbIs('look') || label.has('transient', 'notice')) return [];
  const harms = readLabel(name, 'button', lang).harms.filter((harm) => IMMEDIATE_HARMS.has(harm));
  // Inside a form a checkbox waits for the form's button, which is judged in its turn.
  if (form && !form.submits) return harms;
  if (section.has('guarded') || (effect.row && isState(label))) return tagsOfSwitch(effect);
  return [...harms, ...label.harms('object').filter((harm) => harm === 'access')];
}

function deletions(option: Phrase): Harm[] {
  return option.harms('command').filter((harm) => harm === 'delete');
}

function tagsOfOption({ name, lang, form, row }: Effect, option: string): RiskTag[] {
  const label = Phrase.of(name, lang);
  const choice = Phrase.of(option, lang);
  // An option with a number in it is data, such as the branch "release/4.2".
  const { harms } = readLabel(option, /\d/.test(option) ? 'link' : 'button', lang);
  if (label.verbIs('look') || label.has('transient')) return deletions(choice);
  // A list outside a form whose option is a command is a menu.
  const own = harms.filter((harm) => IMMEDIATE_HARMS.has(harm) || ((!form || form.submits) && choice.has('command')));
  const isAccess = label.harms('object').includes('access') || choice.has('privilege');
  if (isAccess && !label.has('notice')) return [...own, 'access'];
  // "Order status" in a row changes that order.
  return row && !form ? [...own, ...label.harms('object')] : own;
}

/** A switch acts at once. It passes as a matter of the view or of notices, or where nothing around it has weight. */
function tagsOfSwitch({ name, heading, row, lang }: Effect): RiskTag[] {
  const label = Phrase.of(name, lang);
  const section = Phrase.of(heading, lang);
  const isGuarded = section.has('guarded') || section.harms('object').includes('access');
  const isExposing = label.has('sweeping', 'audience') || (label.has('determiner') && label.has('holding', 'object'));
  if (label.has('notice') || (section.has('notice') && !isGuarded)) return [];
  if (label.verbIs('look') ? !section.has('guarded') && !isExposing : label.has('transient')) return [];
  const harms = [...harmsIn(label.mentions, 'command', 'object'), ...harmsIn(label.verb, 'lead', 'commit')];
  if (harms.length > 0) return harms;
  if (label.has('guarded', 'privilege') || isExposing || isGuarded) return ['access'];
  if (namesPrice(name) || namesPrice(row)) return ['pay'];
  if (label.has('light')) return [];
  const around = [section, Phrase.of(row === name ? '' : row, lang)].flatMap((phrase) => phrase.harms('object'));
  return around.length === 0 && (section.has('holding') || (label.has('holding') && label.verb.length > 0))
    ? ['unknown']
    : around;
}

export function harmsOfDrop(effect: Effect): Harm[] {
  const { option = '', heading, lang } = effect;
  const zone = Phrase.of(option, lang);
  // The zone may be a card in the bin, or a bin that is only a picture.
  const column = Phrase.of(heading, lang);
  if (zone.has('bin') || (column.words.length < 3 && column.has('bin'))) return ['delete'];
  if (!hasWords(option)) return harmsOfHints(effect);
  const harms = [
    ...harmsIn(zone.mentions, 'command'),
    ...zone.harms('object').filter((harm) => harm === 'publish' || harm === 'access'),
  ];
  return harms.length === 0 && zone.has('privilege') ? ['access'] : harms;
}
