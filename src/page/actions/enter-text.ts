import { surfaceOf } from '../graph/drawn-editor';
import { fieldOf, isEditor, isTextField } from '../input/editing';
import type { Page } from '../page';
import { hasSecretInText } from '../secrets/guards';
import { showsSecret } from '../secrets/mask';
import { holdsSecret, isSecret } from '../secrets/secrets';
import { adviceFor } from './misfit';
import type { PageAction } from './plan';
import { setValue } from './set-value';
import { editCell, idleCellOf } from './text/cell';
import { isDate, isDatePicker } from './text/dates';
import { writeInEditor } from './text/editor';
import { setText, writeInField } from './text/field';
import { isValueField } from './value/native';
import { segmentsOf } from './value/segments';

const ONLY_REPLACED = 'holds a secret, which can only be replaced. Leave out "clear"';

function typeableField(page: Page, target: Element): Element {
  const field = fieldOf(target);
  if (field && (isTextField(field) || isEditor(field) || isValueField(field))) return field;
  page.reach.checkVisible(target);
  if (target.matches('[contenteditable=false]')) throw page.reach.refusal(target, 'readonly', 'is read-only');
  throw page.reach.misfit(target, `takes no text. ${adviceFor(page, field ?? target)}`);
}

export const enterText: PageAction<'ui.enterText'> = (page, target, { text, clear }) => {
  const cell = idleCellOf(page, target);
  if (cell) {
    if (!clear && (isSecret(cell) || holdsSecret(cell) || showsSecret(cell.textContent)))
      throw page.reach.misfit(cell, ONLY_REPLACED);
    const wanted = clear ? text : cell.textContent.trim() + text;
    return editCell(page, cell, wanted, (field) => enterText(page, field, { text: wanted, clear: true }));
  }
  const isSegment = target.role === 'spinbutton' && !isTextField(target);
  if (isSegment || segmentsOf(page, target)) return setValue(page, target, { value: text });
  const field = typeableField(page, target);
  if (!isTextField(field) && !isEditor(field)) return setValue(page, field, { value: text });
  page.reach.checkEditable(field);
  if (field instanceof HTMLInputElement && text.includes('\n')) {
    throw page.reach.misfit(
      field,
      'takes one line. Leave out the line break, and press Enter with x.pressKey if you mean to',
    );
  }
  if (!clear && (isSecret(field) || hasSecretInText(field))) throw page.reach.misfit(field, ONLY_REPLACED);
  if (clear && isDate(text) && isDatePicker(field)) return setText(page, field, text);
  return isTextField(field) && !surfaceOf(field)
    ? writeInField(page, field, text, clear)
    : writeInEditor(field, text, clear);
};

export const clearText: PageAction<'ui.clearText'> = (page, target) =>
  enterText(page, target, { text: '', clear: true });
