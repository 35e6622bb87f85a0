// What an input would set off, told as the facts by which the runtime judges risk.
import type { Effect } from '../../messaging/effect';
import type { Preparation } from '../../messaging/frame';
import { shorten } from '../../protocol/text';
import { closest, lineage } from '../dom/tree';
import { declaredRisk } from '../graph/look';
import { piecesOf, rowOf, rowTextOf } from '../graph/rows';
import { checkedOf, publicValueOf } from '../graph/state';
import { defaultButtonOf } from '../input/key-defaults';
import type { Page } from '../page';
import { isSecret } from '../secrets/secrets';
import { contentOf, describeField, FIELD, fieldsWith, filledFields, formOf, shownFields } from './context/fields';
import { hintsOn } from './context/hints';
import { sendingOf } from './context/request';
import { dialogAround, headingAbove, itemsIn, promptAbove } from './context/surroundings';
import type { Trigger } from './plan';

const ACTIVATES = 'button, a[href], area[href], input, select, textarea, summary, label';
const OPENS =
  'summary, [popovertarget]:not([popovertargetaction=hide]), [aria-expanded], [aria-haspopup]:not([aria-haspopup=false])';
/** These change with a hover or with a page that is alive, and are not shown to the person. */
const UNBOUND = new Set(['hints', 'heading', 'prompt']);
/** A field and its button make a box of no more than this. */
const MOST_IN_BOX = 40;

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

/** The button that a script would press for Enter: the form's, or the last one in a small box with this field alone. */
function buttonFor(page: Page, field: Element): Element | undefined {
  const form = formOf(field);
  const submitter = form && defaultButtonOf(form);
  if (submitter) return submitter;
  for (let box = page.graph.itemOf(field)?.parent; box && box.node !== document.body; box = box.parent) {
    const items = itemsIn(box, MOST_IN_BOX);
    const hasOtherField = items.some(({ entry, node }) => entry?.role === 'textbox' && node !== field);
    if (items.length === MOST_IN_BOX || hasOtherField || box.look?.role === 'row') return undefined;
    const button = items.findLast(({ entry }) => entry?.role === 'button');
    if (button) return button.node as Element;
  }
  return undefined;
}

function declaredAround(elements: Element[]): Effect['declared'] {
  const levels = elements.flatMap(lineage).map(declaredRisk);
  return levels.includes('blocked') ? 'blocked' : levels.find(Boolean);
}

/** Whether a control that shows only during the action lies under the same mark as the one that was judged. */
export function hasSameRiskMark(late: Element, judged: Element): boolean {
  return closest(late, '[data-uiap-risk]') === closest(judged, '[data-uiap-risk]');
}

export function effectOf(page: Page, trigger: Trigger): Effect {
  const { control, ...how } = trigger;
  const { role, name = '' } = page.resolver.identify(control);
  if (how.gesture === 'type') return { ...how, role, name, hints: [], declared: declaredAround([control]) };

  const item = page.graph.itemOf(control);
  const form = formOf(control);
  const sending = sendingOf(trigger);
  const dialog = item && dialogAround(item);
  const isPress = how.gesture === 'press';
  const button = how.enter && isPress ? buttonFor(page, control) : undefined;
  // A link to another page takes no fields along.
  const takesFields = isPress && (!sending.href || sending.request || /^javascript:|#!?$/.test(sending.href));
  return {
    ...how,
    ...sending,
    role: control === form ? 'button' : role,
    name,
    hints: hintsOn(control, item, name),
    lang: closest(control, '[lang]')?.getAttribute('lang') ?? undefined,
    opens: control.matches(OPENS),
    declared: declaredAround(form && sending.form?.submits ? [control, form] : [control]),
    heading: item && headingAbove(item),
    prompt: item && isPress && !dialog ? promptAbove(item) : undefined,
    row: item && rowOf(item) !== dialog ? rowTextOf(item) : undefined,
    dialog: dialog && shorten(piecesOf(dialog).join(' '), 600),
    fields: takesFields ? shownFields(page, control).map((field) => describeField(page, field)) : undefined,
    button: button && effectOf(page, { control: button, gesture: 'press' }),
  };
}

export function previewFields(page: Page, triggers: Trigger[]): Preparation['fields'] {
  const pressed = triggers.find(({ gesture }) => gesture === 'press');
  const filled = pressed ? filledFields(page, pressed.control) : [];
  return filled.map((field) => {
    const { role, name = '' } = page.resolver.identify(field);
    // The boxes that pick rows for a deletion often have no name.
    const item = name || !checkedOf(field, role) ? undefined : page.graph.itemOf(field);
    return {
      name: (item && rowTextOf(item)) ?? name,
      value: isSecret(field) ? undefined : shorten(publicValueOf(field, role) ?? '✓', 300),
    };
  });
}

/** All that a grant is bound to besides the elements themselves. It holds secrets, and stays in the frame. */
export function bindingOf(page: Page, triggers: Trigger[], effects: Effect[]): string {
  const values = triggers
    .filter(({ gesture }) => gesture === 'press')
    .map(({ control }) => fieldsWith(page, control).map(contentOf));
  return JSON.stringify([effects, values], (key, value) => (UNBOUND.has(key) ? undefined : value));
}
