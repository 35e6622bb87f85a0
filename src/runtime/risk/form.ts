// What a control does to judge by the fields that go with it, whatever its label says.
import type { Effect, Field } from '../../messaging/effect';
import type { Harm } from '../../protocol/risk-tags';
import { readLabel } from './label';
import { Phrase } from './phrase';

const isPassword = ({ kind }: Field) => kind.endsWith('password');
const isChoice = ({ kind }: Field) => kind === 'checkbox' || kind === 'radio';

/** A list always has a value, so that tells nothing of what was done. */
export function isWrittenIn(field: Field): boolean {
  return field.filled && !isChoice(field) && !field.kind.startsWith('select');
}

/** A button that only sits in a form leaves its fields alone. */
function fieldsSent({ fields = [], form, enter }: Effect): Field[] {
  return form && !form.submits && !enter ? [] : fields;
}

export function harmsOfFields(effect: Effect): Harm[] {
  const fields = fieldsSent(effect);
  const harms = fields.flatMap((field) => harmsOfField(field, effect));
  return fields.filter((field) => isPassword(field) && field.filled).length > 1 ? [...harms, 'access'] : harms;
}

function harmsOfField(field: Field, { lang, form }: Effect): Harm[] {
  const label = Phrase.of(field.name, lang);
  // A card's number may lie in a frame that we cannot read. Without a form, though, only a value ties a field to a button.
  const counts = field.filled || field.kind === 'frame' || form;
  const isPayment =
    field.kind.startsWith('cc-') || (label.has('paymentField') && !label.has('bound') && !label.verbIs('look'));
  if (counts && isPayment && !isChoice(field)) return ['pay'];
  if (!field.filled) return [];
  if (field.kind === 'new-password') return ['access'];
  if (field.kind === 'file') return ['upload'];
  if (!isChoice(field)) return [];
  return readLabel(field.name, 'link', lang).harms.filter((harm) => harm === 'delete' || harm === 'publish');
}

/** The same, for the fields alone that the browser knows to hold a card or a new password. */
export function harmsOfSecrets(effect: Effect): Harm[] {
  return harmsOfFields({ ...effect, fields: effect.fields?.map((field) => ({ ...field, name: '' })) });
}

/** A form that names an address and puts its values there. One without is run by a script, whatever its method. */
export function isFetched({ form, dialog, request }: Effect): boolean {
  return form?.submits === true && form.method === 'get' && form.action !== undefined && !dialog && !request;
}

/** It holds a text for other people, or names who will get it. */
export function harmsOfWriting(effect: Effect): Harm[] {
  const isWritten = (field: Field) =>
    isWrittenIn(field) && Phrase.of(field.name, effect.lang).has('message', 'audience');
  return fieldsSent(effect).some(isWritten) ? ['send'] : [];
}

/** A user name with one existing password, or a one-time code, and little else. */
export function isSignIn(effect: Effect): boolean {
  const typed = fieldsSent(effect).filter((field) => !isChoice(field) && field.kind !== 'hidden');
  const passwords = typed.filter(isPassword);
  if (passwords.length === 0) return typed.length === 1 && typed[0]?.kind === 'one-time-code';
  return typed.length === 2 && passwords.length === 1 && passwords[0]?.kind !== 'new-password';
}

/** "Unlock" below a lone password signs in again. Anywhere else it opens a door or an account. */
export function unlocksSession(effect: Effect): boolean {
  const [field, ...others] = fieldsSent(effect);
  const isLonePassword = others.length === 0 && /^(?:current-)?password$/.test(field?.kind ?? '');
  return isLonePassword && Phrase.of(effect.name, effect.lang).has('unlock');
}

/** A form that only looks, whatever it looks for: by its markup, its address, or the title of one that is fetched. */
export function isSearch({ form, heading, dialog, lang }: Effect): boolean {
  if (!form?.submits) return false;
  const page = Phrase.ofCode(
    URL.parse(form.action ?? '')
      ?.pathname.split('/')
      .at(-1) ?? '',
    lang,
  );
  const title = Phrase.of(form.method === 'get' && !dialog ? heading : '', lang);
  return form.search || [page, title].some((phrase) => phrase.verbIs('look'));
}
