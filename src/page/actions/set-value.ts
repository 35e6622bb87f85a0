import { surfaceOf } from '../graph/drawn-editor';
import { fieldOf, isTextField } from '../input/editing';
import { enterText } from './enter-text';
import { adviceFor } from './misfit';
import type { PageAction } from './plan';
import { editCell, idleCellOf } from './text/cell';
import { setText } from './text/field';
import { isValueField, setField } from './value/native';
import { segmentsOf, setSegment, setSegments } from './value/segments';
import { setSlider } from './value/slider';

const RANGED = '[role=slider], [role=spinbutton]';

export const setValue: PageAction<'ui.setValue'> = (page, target, { value }) => {
  const cell = idleCellOf(page, target);
  if (cell && !cell.querySelector(RANGED))
    return editCell(page, cell, value, (field) => setValue(page, field, { value }));
  const segments = segmentsOf(page, target);
  if (segments) return setSegments(page, target, segments, value);
  const isRanged = /^(?:slider|spinbutton)$/.test(page.resolver.identify(target).role);
  const field = isRanged ? target : (fieldOf(target) ?? target.querySelector(RANGED) ?? target);
  if (isValueField(field)) return setField(page, field, value);
  if (field instanceof HTMLInputElement && isTextField(field) && !value.includes('\n'))
    return setText(page, field, value);
  if (isTextField(field) || surfaceOf(field)) return enterText(page, field, { text: value, clear: true });
  if (field.role === 'spinbutton' && (field as HTMLElement).isContentEditable) return setSegment(page, field, value);
  if (isRanged || field.hasAttribute('aria-valuenow') || field.matches(RANGED)) return setSlider(page, field, value);
  page.reach.checkVisible(target);
  throw page.reach.misfit(target, `has no value to set. ${adviceFor(page, field)}`);
};
