import { panelsInTransit } from '../actionability/stability';
import { closest, lineage } from '../dom/tree';
import { surfaceOf } from '../graph/drawn-editor';
import { expandedOf } from '../graph/state';
import { fieldOf, isTextField } from '../input/editing';
import type { Hand } from '../input/hand';
import type { Page } from '../page';
import { enterText } from './enter-text';
import { adviceFor } from './misfit';
import { type PageAction, type Plan, verdict } from './plan';
import { editCell, idleCellOf } from './text/cell';
import { inFormatOf, isDate } from './text/dates';
import { holdsValue } from './text/field-value';
import { isSameValue } from './text/same-value';
import { focusField, leave, REACTION_MS } from './text/typing';
import { isValueField, setField } from './value/native';
import { segmentsOf, setSegment, setSegments } from './value/segments';
import { setSlider } from './value/slider';

const RANGED = '[role=slider], [role=spinbutton]';

/** A picker that outlasts the focus waits for a press elsewhere. Enter could send a form, and Escape takes the text back. */
async function pressBeside(page: Page, { stroke }: Hand, field: Element): Promise<void> {
  const around = lineage(field);
  const dialog = around.findIndex((each) => each.matches('dialog, [role=dialog], [role=alertdialog], [popover]'));
  const blank = dialog > 1 ? around[dialog - 1] : document.body;
  if (!blank || page.reach.controlAround(blank)) return;
  // It listens only once it has slid in.
  await stroke.until(() => panelsInTransit().length === 0 && !stroke.watch.isSettling, REACTION_MS * 2);
  stroke.act(() => {
    const { hasMouseEvents } = page.pointer.down(blank, 'left', 1);
    page.pointer.up(blank, 'left', 1, hasMouseEvents);
    page.pointer.fire(blank, 'click', { detail: 1 });
  });
  await stroke.until(() => !expandedOf(field) || !stroke.watch.isSettling, REACTION_MS);
}

/** Types the value and leaves the field, which is when a picker reads it. */
function setText(page: Page, field: HTMLInputElement, value: string): Plan {
  let text = inFormatOf(field, value);
  const typing = () => enterText(page, field, { text, clear: true });
  if (closest(field, '[role=grid], [role=treegrid]')) return typing();
  // An inline editor goes when it is left, and what was around it shows the value.
  const around = lineage(field).slice(0, 4);
  const holder = () => around.find(({ isConnected }) => isConnected) ?? field;
  const read = () => (field.isConnected ? field.value : holder().textContent.trim());
  const held = holdsValue(() => [holder()], { read, isRight: (shown) => isSameValue(text, shown) });
  return {
    ...typing(),
    ...held,
    async run(hand) {
      await focusField(hand, field);
      // A mask may show its format only now.
      if (text === value) text = inFormatOf(field, value);
      await typing().run?.(hand);
      await leave(hand, field);
      if (expandedOf(field)) await pressBeside(page, hand, field);
    },
    check() {
      if (field.ariaInvalid === 'true')
        return verdict(
          false,
          `The page marks the value as invalid.${isDate(value) ? ' It may want dates in another format.' : ''}`,
          { applied: true },
        );
      const isPending = field.isConnected && expandedOf(field);
      return isPending
        ? verdict(false, 'The value is typed, but its picker is still open and may not have taken it.')
        : held.check();
    },
  };
}

export const setValue: PageAction<'ui.setValue'> = (page, target, { value }) => {
  const cell = idleCellOf(page, target);
  if (cell && !cell.querySelector(RANGED))
    return editCell(page, cell, value, (field) => setValue(page, field, { value }));
  const segments = segmentsOf(page, target);
  if (segments) return setSegments(page, target, segments, value);
  const isRanged = /^(?:slider|spinbutton)$/.test(page.resolver.identify(target).role);
  const field = isRanged ? target : (fieldOf(target) ?? target.querySelector(RANGED) ?? target);
  if (isValueField(field)) return setField(page, field, value);
  if (field instanceof HTMLInputElement && isTextField(field)) return setText(page, field, value);
  if (isTextField(field) || surfaceOf(field)) return enterText(page, field, { text: value, clear: true });
  if (field.role === 'spinbutton' && (field as HTMLElement).isContentEditable) return setSegment(page, field, value);
  if (isRanged || field.hasAttribute('aria-valuenow') || field.matches(RANGED)) return setSlider(page, field, value);
  page.reach.checkVisible(target);
  throw page.reach.misfit(target, `has no value to set. ${adviceFor(page, field)}`);
};
