// The fields whose values go with a control.
import type { Field } from '../../../messaging/effect';
import { FIELDS } from '../../../protocol/roles';
import { closest } from '../../dom/tree';
import type { Item } from '../../graph/item';
import { rowOf } from '../../graph/rows';
import { rawValueOf } from '../../graph/state';
import type { Page } from '../../page';
import { dialogAround, itemsAbove, itemsIn } from './surroundings';

export const FIELD =
  'input:not([type=submit], [type=button], [type=reset], [type=image]), select, textarea, [contenteditable=true]';
const MOST_FIELDS = 50;
const MOST_ITEMS = 600;

export function formOf(element: Element): HTMLFormElement | undefined {
  const form =
    element instanceof HTMLFormElement ? element : ((element as HTMLInputElement).form ?? closest(element, 'form'));
  return form instanceof HTMLFormElement ? form : undefined;
}

/** A frame counts, because payment providers put the card's fields in one. */
function takesInput({ entry }: Item): boolean {
  return entry !== undefined && entry.role !== 'searchbox' && (FIELDS.has(entry.role) || entry.role === 'iframe');
}

/** Fields before an earlier button are that button's, unless it stands right beside this one, as "Cancel" does. */
function fieldsAbove(item: Item): Element[] {
  const fields: Element[] = [];
  for (const above of itemsAbove(item)) {
    if (above.entry?.role === 'button' && above.parent !== item.parent && fields.length === 0) break;
    const isInScope = above.look?.inner.scope === item.look?.inner.scope;
    if (takesInput(above) && isInScope) fields.unshift(above.node as Element);
  }
  return fields;
}

/** Its form's, else those in its row or dialog, else those between it and the heading above. */
export function fieldsWith(page: Page, control: Element): Element[] {
  const form = formOf(control);
  const item = page.graph.itemOf(control);
  const area = form ? page.graph.itemOf(form) : item && (rowOf(item) ?? dialogAround(item));
  const id = form?.getAttribute('id');
  const outside = id ? document.querySelectorAll(`[form="${CSS.escape(id)}"]`) : [];
  const fields = new Set([
    ...((form ?? (area?.node as Element | undefined))?.querySelectorAll(FIELD) ?? []),
    ...[...outside].filter((each) => each.matches(FIELD)),
    // No selector reaches into shadow roots.
    ...(area ? itemsIn(area, MOST_ITEMS) : []).filter(takesInput).map(({ node }) => node as Element),
  ]);
  const standsAlone = !form && fields.size === 0 && !item?.look?.inner.row && !control.matches('a[href]');
  return item && standsAlone ? fieldsAbove(item) : [...fields];
}

export function shownFields(page: Page, control: Element): Element[] {
  return fieldsWith(page, control)
    .slice(0, MOST_FIELDS * 4)
    .filter((field) => page.graph.itemOf(field)?.entry)
    .slice(0, MOST_FIELDS);
}

/** A ticked row counts, however far down it lies. */
export function filledFields(page: Page, control: Element): Element[] {
  return fieldsWith(page, control)
    .filter((field) => page.graph.itemOf(field)?.entry && contentOf(field))
    .slice(0, MOST_FIELDS);
}

export function contentOf(field: Element): string {
  if (!field.matches(FIELD)) return '';
  const isChoice = field instanceof HTMLInputElement && /^(?:checkbox|radio)$/.test(field.type);
  return isChoice ? (field.checked ? field.value : '') : (rawValueOf(field, 'textbox') ?? '');
}

export function describeField(page: Page, field: Element): Field {
  const token = field
    .getAttribute('autocomplete')
    ?.replace(/^(?:on|off)$/, '')
    .split(' ')
    .at(-1);
  return {
    name: page.resolver.identify(field).name ?? field.getAttribute('name') ?? '',
    kind: field.localName === 'iframe' ? 'frame' : token || (field as HTMLInputElement).type || 'textarea',
    filled: contentOf(field) !== '',
  };
}
