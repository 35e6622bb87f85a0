import { closest, lineage } from '../dom/tree';
import { surfaceOf } from '../graph/drawn-editor';
import { fieldOf, isTextField } from '../input/editing';
import { moveFocus } from '../input/focus';
import type { Page } from '../page';
import { enterText } from './enter-text';
import { adviceFor } from './misfit';
import { type PageAction, type Plan, verdict } from './plan';
import { editCell, idleCellOf } from './text/cell';
import { inFormatOf, isDate } from './text/dates';
import { holdsValue } from './text/field-value';
import { isSameValue } from './text/same-value';
import { leave } from './text/typing';
import { isValueField, setField } from './value/native';
import { segmentsOf, setSegment, setSegments } from './value/segments';
import { setSlider } from './value/slider';

const FORMAT_MS = 100;
const RANGED = '[role=slider], [role=spinbutton]';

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
      if (text === value && isDate(value)) {
        // A mask may show its format only once it has the focus.
        hand.stroke.act(() => moveFocus(field, {}));
        await hand.stroke.settle(FORMAT_MS);
        text = inFormatOf(field, value);
      }
      await typing().run?.(hand);
      await leave(hand, field);
    },
    check: () =>
      field.ariaInvalid === 'true'
        ? verdict(false, 'The page marks the value as invalid.', { applied: true })
        : held.check(),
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
