import type { Risk } from '../../protocol/graph';
import type { RiskTag } from '../../protocol/risk-tags';

const reasons: Record<RiskTag, string> = {
  delete: 'This may delete, cancel or end something.',
  pay: 'This may spend or move money.',
  order: 'This may place an order, make a booking or enter an agreement.',
  send: 'This may send something to other people.',
  publish: 'This may publish something or put it live.',
  access: 'This may change credentials or who has access.',
  upload: 'This hands a file to the site.',
  unknown: 'This commits something, and its meaning is not clear.',
  declared: 'The page marks this control as risky.',
  site: 'This goes to a site that is not allowed yet.',
  dialog: 'This accepts a question that the page asks.',
  unsaved: 'This may lose work that is not saved.',
  repost: 'This may send a form a second time.',
  change: 'This changes something, and the person asked to approve every change.',
};

/** Safe without tags. Otherwise it asks, and the first tag gives the reason. */
export function riskOf(tags: readonly RiskTag[]): Risk {
  // What is known of the effect says more than that something is not.
  const sorted = [...new Set(tags)].sort((a, b) => Number(a === 'unknown') - Number(b === 'unknown'));
  const [first] = sorted;
  return first ? { level: 'confirm', tags: sorted, reason: reasons[first] } : { level: 'safe' };
}
