import { closest, focusedElement } from '../dom/tree';
import { surfaceOf } from '../graph/drawn-editor';
import { commit, fieldOf, isEditor, isTextField, type TextField } from '../input/editing';
import type { Page } from '../page';
import { isSecret, rememberSecret } from '../secrets/secrets';
import { adviceFor } from './misfit';
import type { PageAction, Plan } from './plan';
import { setValue } from './set-value';
import { successorOf } from './successor';
import { editCell, idleCellOf } from './text/cell';
import { writeInEditor } from './text/editor';
import { holdsValue } from './text/field-value';
import { isSameValue } from './text/same-value';
import { focusField, leave, pasteOver, typeInto } from './text/typing';
import { isValueField } from './value/native';
import { segmentsOf } from './value/segments';

/** A code's boxes take one character each and pass the focus on. */
function boxesFrom(field: Element): Element[] {
  if (!(field instanceof HTMLInputElement) || field.maxLength !== 1) return [field];
  const boxes = [...(field.parentElement?.parentElement?.querySelectorAll('input[maxlength="1"]') ?? [field])];
  return boxes.slice(boxes.indexOf(field));
}

function typeableField(page: Page, target: Element): Element {
  const field = fieldOf(target);
  if (field && (isTextField(field) || isEditor(field) || isValueField(field))) return field;
  page.reach.checkVisible(target);
  if (target.matches('[contenteditable=false]')) throw page.reach.refusal(target, 'readonly', 'is read-only');
  throw page.reach.misfit(target, `takes no text. ${adviceFor(page, field ?? target)}`);
}

function writeInField(page: Page, field: TextField, text: string, clear: boolean): Plan {
  const boxes = boxesFrom(field).slice(0, Math.max(1, text.length));
  const wanted = clear ? text : field.value + text;
  const current = successorOf(page, field);
  // A number field corrects its value when it is left. A cell's editor would close.
  const correctsLate = field.role === 'spinbutton' && !closest(field, '[role=grid], [role=treegrid]');
  return {
    triggers: [{ control: field, gesture: 'type' }],
    async run(hand) {
      if (isSecret(field)) for (const box of boxes) rememberSecret(box);
      await typeInto(hand, field, text, clear ? 'anew' : 'after');
      if (focusedElement() !== field) return;
      // A mask that has made something else of the keys may take the whole text as a paste.
      if (clear && text && boxes.length === 1 && !isSameValue(text, field.value)) await pasteOver(hand, field, text);
      hand.stroke.act(() => commit(field, false));
      if (!correctsLate) return;
      await leave(hand, field);
      if (field.isConnected) await focusField(hand, field);
    },
    ...holdsValue(() => (boxes.length > 1 ? boxes : [current()]), { isRight: (value) => isSameValue(wanted, value) }),
  };
}

export const enterText: PageAction<'ui.enterText'> = (page, target, { text, clear }) => {
  const cell = idleCellOf(page, target);
  if (cell) {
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
  if (!clear && isSecret(field))
    throw page.reach.misfit(field, 'holds a secret, which can only be replaced. Leave out "clear"');
  return isTextField(field) && !surfaceOf(field)
    ? writeInField(page, field, text, clear)
    : writeInEditor(field, text, clear);
};

export const clearText: PageAction<'ui.clearText'> = (page, target) =>
  enterText(page, target, { text: '', clear: true });
