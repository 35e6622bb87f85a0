import type { Effect } from '../../messaging/effect';
import { readLabel } from './label';
import { Phrase } from './phrase';
import type { Harm } from './tags';

/** A choice of how to pay or what to be sent does neither. These harms may follow from the choice itself. */
const IMMEDIATE_HARMS = new Set<Harm>(['delete', 'publish', 'access']);

/** A checkbox, switch or list may take effect at once, with no button after it. */
export function harmsOfChange({ name, option, role, form, heading }: Effect): Harm[] {
  const label = Phrase.of(name);
  const section = Phrase.of(heading);
  const isFilter = section.words.length === 1 && section.has('transient') && role !== 'switch' && option === undefined;
  if (form?.search || isFilter || label.startsWith('look') || label.has('transient')) {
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
  if (role === 'switch' && label.harms('command').includes('pay')) return ['pay'];
  if (role === 'switch' && !label.has('passing') && (section.has('guarded') || label.has('guarded'))) return ['access'];
  const subjects = label.harms(
    'object',
    ({ harm }) => harm === 'access' || (role === 'switch' && (harm === 'pay' || harm === 'publish')),
  );
  return role === 'switch' && label.has('privilege') ? [...harms, ...subjects, 'access'] : [...harms, ...subjects];
}

export function harmsOfDrop({ option = '' }: Effect): Harm[] {
  const zone = Phrase.of(option);
  if (zone.has('bin')) return ['delete'];
  const harms = [...zone.harms('command'), ...zone.harms('object', ({ harm }) => harm === 'publish')];
  return harms.length === 0 && zone.has('privilege') ? ['access'] : harms;
}
