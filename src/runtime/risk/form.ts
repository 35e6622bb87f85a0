import type { Effect } from '../../messaging/effect';
import { readLabel } from './label';
import { Phrase } from './phrase';
import type { Harm } from './tags';

type Form = NonNullable<Effect['form']>;
type Field = Form['fields'][number];

const isPassword = ({ kind }: Field) => kind.endsWith('password');
const isChoice = ({ kind }: Field) => kind === 'checkbox' || kind === 'radio';

/** What submitting does to judge by the fields alone, whatever the button says. */
export function harmsOfFields({ fields }: Form): Harm[] {
  const harms = fields.flatMap(harmsOfField);
  return fields.filter((field) => isPassword(field) && field.filled).length > 1 ? [...harms, 'access'] : harms;
}

function harmsOfField(field: Field): Harm[] {
  if (field.kind.startsWith('cc-') || Phrase.of(field.name).has('paymentField')) return ['pay'];
  if (!field.filled) return [];
  if (field.kind === 'new-password') return ['access'];
  if (field.kind === 'file') return ['upload'];
  return isChoice(field) ? readLabel(field.name, 'link').harms.filter((harm) => harm === 'delete') : [];
}

export function holdsMessage({ fields }: Form): boolean {
  return fields.some((field) => !isChoice(field) && field.filled && Phrase.of(field.name).has('message'));
}

/** A user name with one existing password, or a one-time code, and little else. */
export function isSignIn({ fields }: Form): boolean {
  const typed = fields.filter((field) => !isChoice(field) && field.kind !== 'hidden');
  const passwords = typed.filter(isPassword);
  if (passwords.length === 0) return typed.length === 1 && typed[0]?.kind === 'one-time-code';
  return typed.length === 2 && passwords.length === 1 && passwords[0]?.kind !== 'new-password';
}
