import type { Effect } from '../../messaging/effect';
import { readLabel } from './label';
import { Phrase } from './phrase';
import type { Harm } from './tags';

/** A choice of how to pay or what to be sent does neither. These harms may follow from the choice itself. */
const IMMEDIATE_HARMS = new Set<Harm>(['delete', 'publish', 'access']);

/** A checkbox, switch or list may take effect at once, with no button after it. */
export function harmsOfChange({ name, option, role, form }: Effect): Harm[] {
  const label = Phrase.of(name);
  if (form?.search || label.startsWith('look') || label.has('transient')) {
    return option ? Phrase.of(option).harms('command', ({ harm }) => harm === 'delete') : [];
  }
  const harms = readLabel(option ?? name, 'button').harms.filter((harm) => IMMEDIATE_HARMS.has(harm));
  if (option !== undefined) {
    return label.harms('object').includes('access') || Phrase.of(option).has('privilege')
      ? [...harms, 'access']
      : harms;
  }
  // Inside a form a checkbox waits for the form's button, which is judged in its turn.
  if (form && role !== 'switch') return harms;
  const subjects = label.harms('object', ({ harm }) => harm === 'access' || (harm === 'pay' && role === 'switch'));
  return [...harms, ...subjects];
}

export function harmsOfDrop({ option = '' }: Effect): Harm[] {
  const zone = Phrase.of(option);
  if (zone.has('bin')) return ['delete'];
  return [...zone.harms('command'), ...zone.harms('object', ({ harm }) => harm === 'publish')];
}
