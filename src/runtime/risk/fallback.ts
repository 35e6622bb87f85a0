import type { Effect } from '../../messaging/effect';
import type { Sense } from './label';
import { Phrase } from './phrase';
import {
  asksQuestion,
  harmsOfUnknownVerb,
  isAboutView,
  isPriceRange,
  isStyledAsDanger,
  namesPrice,
  reportsOutcome,
  standsBesideCancel,
} from './stakes';
import { echoesDialog } from './surroundings';
import type { RiskTag } from './tags';

/** The last resort for a button whose words name no harm, and are not known to be harmless. */
export function tagsOfStakes(effect: Effect, sense: Sense | undefined): RiskTag[] {
  const { name, dialog, row, form } = effect;
  if (isStyledAsDanger(effect) || asksQuestion(effect)) return ['unknown'];
  if (reportsOutcome(effect) || isAboutView(dialog)) return [];
  if (sense === 'save') return isGrave(dialog) ? ['unknown'] : [];
  if (namesPrice(name) && !isPriceRange(name)) return ['pay'];
  const carriesOut = sense !== undefined || echoesDialog(effect) || standsBesideCancel(effect);
  if (namesPrice(dialog) && (carriesOut || Phrase.of(name).words.length > 1)) return ['pay'];
  if (!sense) return carriesOut ? ['unknown'] : harmsOfUnknownVerb(effect);
  if (sense === 'proceed') return Phrase.of(name).harms('object');
  const label = Phrase.of(name);
  const hasSubject = dialog || row || form?.submits || label.words.length > 1;
  return label.has('binding') && hasSubject && !label.has('transient') ? ['unknown'] : [];
}

function isGrave(dialog: string | undefined): boolean {
  const text = Phrase.of(dialog);
  return namesPrice(dialog) || text.has('warning') || text.harms('object').includes('delete');
}
