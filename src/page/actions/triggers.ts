// What an input would set off, told as the facts by which the runtime judges risk.
import type { Effect } from '../../messaging/effect';
import type { Preparation } from '../../messaging/frame';
import { DIALOGS } from '../../protocol/roles';
import { collapse, shorten } from '../../protocol/text';
import { closest, lineage } from '../dom/tree';
import type { Item } from '../graph/item';
import { declaredRisk } from '../graph/look';
import { piecesOf, rowOf, rowTextOf } from '../graph/rows';
import { checkedOf, publicValueOf, rawValueOf } from '../graph/state';
import { textOf } from '../graph/text';
import type { Page } from '../page';
import { isSecret } from '../secrets/secrets';
import type { Trigger } from './plan';

const ACTIVATES = 'button, a[href], area[href], input, select, textarea, summary, label';
const FIELD =
  'input:not([type=submit], [type=button], [type=reset], [type=image]), select, textarea, [contenteditable=true]';
const MOST_FIELDS = 50;
const HEADING_SEARCH = 300;

/** A press reaches the control that it lands on, the button or link around that, and a label's control. */
export function triggersOfPress(page: Page, element: Element): Trigger[] {
  const around = lineage(element).filter((each) => each.matches(ACTIVATES));
  const native = around.flatMap((each, at) =>
    each instanceof HTMLLabelElement ? (at === 0 && each.control) || [] : each,
  );
  const controls = new Set([page.reach.controlAround(element) ?? native[0] ?? element, ...native]);
  return [...controls].map((control) => {
    const isChoice = checkedOf(control, page.resolver.identify(control).role) !== undefined;
    return {
      control,
      gesture: isChoice ? 'change' : control.matches(FIELD) && !control.matches('[type=file]') ? 'type' : 'press',
    };
  });
}

export function formOf(element: Element): HTMLFormElement | undefined {
  const form =
    element instanceof HTMLFormElement ? element : ((element as HTMLInputElement).form ?? closest(element, 'form'));
  return form instanceof HTMLFormElement ? form : undefined;
}

/** The fields whose values go with a control: its form's, else those in its row or dialog. */
function fieldsWith(page: Page, control: Element): Element[] {
  const form = formOf(control);
  const item = page.graph.itemOf(control);
  const area = form ?? ((item && rowOf(item)?.node) as Element | undefined);
  const outside = form?.getAttribute('id')
    ? document.querySelectorAll(`[form="${CSS.escape(form.getAttribute('id') ?? '')}"]`)
    : [];
  return [
    ...new Set([...(area?.querySelectorAll(FIELD) ?? []), ...[...outside].filter((each) => each.matches(FIELD))]),
  ];
}

function contentOf(field: Element): string {
  const isChoice = field instanceof HTMLInputElement && /^(?:checkbox|radio)$/.test(field.type);
  return isChoice ? (field.checked ? field.value : '') : (rawValueOf(field, 'textbox') ?? '');
}

function shownFields(page: Page, control: Element): Element[] {
  return fieldsWith(page, control)
    .slice(0, MOST_FIELDS * 4)
    .filter((field) => page.graph.itemOf(field)?.entry)
    .slice(0, MOST_FIELDS);
}

function formFacts(page: Page, { control, gesture }: Trigger): Effect['form'] {
  const form = formOf(control);
  if (!form) return undefined;
  const submits =
    gesture === 'press' && (control === form || /^(?:submit|image)$/.test((control as HTMLButtonElement).type));
  const attribute = (name: string) =>
    (submits && control.getAttribute(`form${name}`)) || form.getAttribute(name) || undefined;
  const method = attribute('method')?.toLowerCase();
  const action = attribute('action');
  return {
    submits,
    method: method === 'post' || method === 'dialog' ? method : 'get',
    action: action && URL.parse(action, document.baseURI)?.href,
    search: Boolean(closest(form, 'search, [role=search]') ?? form.querySelector('[type=search], [role=searchbox]')),
    fields: (gesture === 'press' ? shownFields(page, control) : []).map((field) => ({
      name: page.resolver.identify(field).name ?? field.getAttribute('name') ?? '',
      kind:
        field
          .getAttribute('autocomplete')
          ?.replace(/^(?:on|off)$/, '')
          .split(' ')
          .at(-1) ||
        (field as HTMLInputElement).type ||
        'textarea',
      filled: contentOf(field) !== '',
    })),
  };
}

function headingAbove(item: Item): string | undefined {
  let at = item.previous();
  for (let steps = 0; at && steps < HEADING_SEARCH; steps++, at = at.previous()) {
    if (at.look?.role === 'heading' || at.node.nodeName === 'LEGEND') return shorten(textOf(at), 200);
  }
  return undefined;
}

function hintsOn(control: Element, item: Item | undefined): string[] {
  const icons = [...control.querySelectorAll('i, svg, img, use, [class*=icon]')].slice(0, 4);
  const words = [control, ...icons].flatMap((each) =>
    ['title', 'id', 'name', 'class', 'alt', 'data-icon', 'data-testid', 'data-uiap-action'].map((name) =>
      each.getAttribute(name),
    ),
  );
  return [item && !(control instanceof HTMLFormElement) ? textOf(item) : '', ...words].flatMap((hint) =>
    hint ? shorten(collapse(hint), 200) : [],
  );
}

export function effectOf(page: Page, trigger: Trigger): Effect {
  const { control, ...how } = trigger;
  const item = page.graph.itemOf(control);
  const { role, name = '' } = page.resolver.identify(control);
  const form = formFacts(page, trigger);
  const declarers = [...lineage(control), ...(form?.submits ? lineage(formOf(control) ?? control) : [])].map(
    declaredRisk,
  );
  const declared = declarers.includes('blocked') ? 'blocked' : declarers.find(Boolean);
  if (how.gesture === 'type') return { ...how, role, name, hints: [], declared };

  const dialog = item?.closest(({ look }) => look && DIALOGS.has(look.role));
  const href = control.matches('a, area') ? (control.getAttribute('href') ?? undefined) : undefined;
  return {
    ...how,
    role: control === formOf(control) ? 'button' : role,
    name,
    hints: hintsOn(control, item),
    lang: closest(control, '[lang]')?.getAttribute('lang') ?? undefined,
    opens: control.matches('summary, [popovertarget], [aria-expanded], [aria-haspopup]:not([aria-haspopup=false])'),
    href: href && URL.parse(href, document.baseURI)?.href,
    declared,
    heading: item && headingAbove(item),
    row: item && rowOf(item) !== dialog ? rowTextOf(item) : undefined,
    dialog: dialog && shorten(piecesOf(dialog).join(' '), 600),
    form,
  };
}

export function previewFields(page: Page, triggers: Trigger[]): Preparation['fields'] {
  const pressed = triggers.find(({ gesture }) => gesture === 'press');
  const filled = pressed ? shownFields(page, pressed.control).filter(contentOf) : [];
  return filled.map((field) => {
    const { role, name = '' } = page.resolver.identify(field);
    return { name, value: isSecret(field) ? undefined : shorten(publicValueOf(field, role) ?? '✓', 300) };
  });
}

/** All that a grant is bound to besides the elements themselves. It holds secrets, and stays in the frame. */
export function bindingOf(page: Page, triggers: Trigger[], effects: Effect[]): string {
  const values = triggers
    .filter(({ gesture }) => gesture === 'press')
    .map(({ control }) => fieldsWith(page, control).map(contentOf));
  return JSON.stringify([effects.map((effect) => ({ ...effect, hints: undefined, heading: undefined })), values]);
}
