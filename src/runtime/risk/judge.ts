import type { Effect } from '../../messaging/effect';
import type { Risk } from '../../protocol/graph';
import type { RiskTag } from '../../protocol/risk-tags';
import { harmsOfAddress } from './address';
import { harmsOfDrop, tagsOfChange } from './change';
import { tagsOfPress } from './press';
import { graveSignsIn } from './stakes';
import { riskOf } from './verdict';

/** No honest label is longer, and reading one could hold up the background. */
const LONGEST_READ = 2000;

/** Whether setting off a control needs the person's approval. A heuristic over the control's words and context. */
export function judgeEffect(effect: Effect): Risk {
  if (effect.declared === 'blocked' || (effect.button?.declared === 'blocked' && effect.button.form?.submits)) {
    return { level: 'blocked', tags: ['declared'], reason: 'The page does not let agents use this control.' };
  }
  const tags = [...tagsOfGesture(effect), ...tagsOfButtonBeside(effect)];
  return riskOf(effect.declared ? [...tags, 'declared'] : tags);
}

/** Whether merely going to an address needs approval, on a site that is allowed. */
export function judgeAddress(url: URL): Risk {
  return riskOf(harmsOfAddress(url));
}

function tagsOfGesture(effect: Effect): RiskTag[] {
  if (effect.gesture !== 'type' && effect.name.length > LONGEST_READ) return ['unknown'];
  switch (effect.gesture) {
    case 'type':
      return [];
    case 'upload':
      return ['upload'];
    case 'drop':
      return harmsOfDrop(effect);
    case 'change':
      return [...tagsOfSending(effect), ...tagsOfChange(effect)];
    case 'press':
      return [...tagsOfSending(effect), ...tagsOfPress(effect)];
  }
}

/** Outside a form, a button that deletes or has no name is more likely the field's own "clear" than what Enter does. */
function tagsOfButtonBeside({ button }: Effect): RiskTag[] {
  if (!button) return [];
  const tags: RiskTag[] = [...tagsOfGesture(button), ...(button.declared ? (['declared'] as const) : [])];
  return button.form?.submits ? tags : tags.filter((tag) => tag !== 'delete' && tag !== 'unknown');
}

/** What the markup tells of the request, whatever the label says. */
function tagsOfSending({ href, form, request, question, lang }: Effect): RiskTag[] {
  if (request?.method === 'delete') return ['delete'];
  const addresses = [href, request?.address, form?.submits ? form.action : undefined];
  const urls = addresses.flatMap((address) => URL.parse(address ?? '') ?? []);
  return [...urls.flatMap(harmsOfAddress), ...graveSignsIn(question, lang)];
}
