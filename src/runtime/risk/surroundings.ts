import type { Effect } from '../../messaging/effect';
import { onlyClearsView } from './label';
import { Phrase } from './phrase';
import type { Harm, RiskTag } from './tags';

/** What a control that only agrees, such as "OK", agrees to. */
export function subjectOf({ dialog, heading, row, form }: Effect): RiskTag[] {
  // A dialog speaks for itself: the heading above it may belong to the page behind.
  const texts = dialog ? [dialog] : [row, heading];
  const phrases = texts.map((text) => Phrase.of(text)).filter((phrase) => !onlyClearsView(phrase));
  if (form?.submits && form.action) phrases.push(Phrase.of(URL.parse(form.action)?.pathname));
  const harms = phrases.flatMap(harmsMentioned);
  return harms.length === 0 && phrases.some((phrase) => phrase.has('warning')) ? ['unknown'] : harms;
}

function harmsMentioned(phrase: Phrase): Harm[] {
  const harms = [...phrase.harms('command'), ...phrase.harms('lead', ({ start }) => start === 0)];
  if (phrase.startsWith('end') && phrase.has('holding')) harms.push('delete');
  // The verbs are the more exact: "Delete this order?" orders nothing.
  return harms.length > 0 ? harms : phrase.harms('object');
}

/** A bare verb takes its object from its row: "Cancel" beside an order, "Rotate" beside a key. */
export function harmsOfVerbInRow({ name, row, dialog }: Effect): Harm[] {
  const verb = Phrase.of(name);
  if (!row || dialog || verb.words.length !== 1) return [];
  const object = Phrase.of(row);
  if (verb.has('end') && object.has('holding')) return ['delete'];
  if (verb.has('alter') && object.harms('object').includes('access')) return ['access'];
  return verb.harms('lead');
}

/** "Convert" in a dialog that opens with "Convert 500 EUR" is the button that carries the dialog out. */
export function echoesDialog({ name, dialog }: Effect): boolean {
  const opening = Phrase.of(dialog).words.slice(0, 3);
  return Phrase.of(name).words.some((word) => word.length > 3 && opening.includes(word));
}

/** Saving an edit can be undone, so it asks only where it is about who has access. */
export function savesAccess({ dialog, heading, form }: Effect): boolean {
  // Above a long text, the heading is the text's own title, and may be about anything.
  const isArticle = form?.fields.some(({ kind, filled }) => kind === 'textarea' && filled);
  const title = Phrase.of(dialog ?? (isArticle ? '' : heading));
  const names = form?.fields.filter(({ filled }) => filled).map(({ name }) => Phrase.of(name)) ?? [];
  return (
    title.harms('commit', ({ start }) => start === 0).includes('access') ||
    [title, ...names].some((phrase) => phrase.harms('object').includes('access'))
  );
}

export function isCookieNotice({ dialog, heading, name }: Effect): boolean {
  const notice = Phrase.of(`${name} ${dialog ?? heading ?? ''}`);
  return notice.has('cookies') && !notice.harms('command').includes('delete');
}
