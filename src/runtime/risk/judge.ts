import type { Effect } from '../../messaging/effect';
import type { Risk } from '../../protocol/graph';
import { harmsOfAddress } from './address';
import { harmsOfChange, harmsOfDrop } from './change';
import { tagsOfPress } from './press';
import type { RiskTag } from './tags';
import { riskOf } from './verdict';

/** Whether setting off a control needs the person's approval. A heuristic over the control's words and context. */
export function judgeEffect(effect: Effect): Risk {
  if (effect.declared === 'blocked') {
    return { level: 'blocked', tags: ['declared'], reason: 'The page does not let agents use this control.' };
  }
  const tags = tagsOfGesture(effect);
  return riskOf(effect.declared ? [...tags, 'declared'] : tags);
}

/** Whether merely going to an address needs approval, on a site that is allowed. */
export function judgeAddress(url: URL): Risk {
  return riskOf(harmsOfAddress(url));
}

function tagsOfGesture(effect: Effect): RiskTag[] {
  switch (effect.gesture) {
    case 'type':
      return [];
    case 'upload':
      return ['upload'];
    case 'drop':
      return harmsOfDrop(effect);
    case 'change':
      return [...harmsOfChange(effect), ...tagsOfDestination(effect)];
    case 'press':
      return [...tagsOfPress(effect), ...tagsOfDestination(effect)];
  }
}

function tagsOfDestination({ href, form }: Effect): RiskTag[] {
  return [href, form?.submits ? form.action : undefined].flatMap((address) => {
    const url = address && URL.parse(address);
    return url ? harmsOfAddress(url) : [];
  });
}
