import { chordOf } from '../../protocol/keys';
import { Problem } from '../../protocol/problem';
import { focusedElement } from '../dom/tree';
import { hasFocus } from '../evidence/signal-checks';
import { rawValueOf } from '../graph/state';
import { commit, fieldOf, isEditor, isTextField, select } from '../input/editing';
import { moveFocus } from '../input/focus';
import type { Hand } from '../input/hand';
import type { Page } from '../page';
import { isSecret, rememberSecret } from '../secrets/secrets';
import { holdsValue } from './field-value';
import { adviceFor } from './misfit';
import type { PageAction } from './plan';
import { isValueField, setValue } from './set-value';

export async function focusField(hand: Hand, field: Element): Promise<void> {
  if (hasFocus(field)) return;
  hand.stroke.aside(() => moveFocus(field, {}));
  await hand.stroke.breathe();
  if (!hasFocus(field) && field !== document.body) {
    throw new Problem('target_not_interactable', 'The field does not take the focus, so nothing was typed.', {
      reason: 'unfocusable',
    });
  }
}

/** Editors that draw only part of their document answer the shortcut themselves. */
async function selectIn(hand: Hand, field: Element, what: 'all' | 'end'): Promise<void> {
  hand.stroke.aside(() => select(field, what));
  if (isTextField(field)) return;
  hand.stroke.aside(() => document.dispatchEvent(new Event('selectionchange')));
  await hand.stroke.breathe();
  await hand.press(chordOf(what === 'all' ? 'a' : 'End', [/Mac/.test(navigator.platform) ? 'Meta' : 'Control']));
}

export async function replaceText(hand: Hand, field: Element, text: string, clear: boolean): Promise<void> {
  await focusField(hand, field);
  await selectIn(hand, field, clear ? 'all' : 'end');
  if (clear && (isTextField(field) ? field.value : !text)) await hand.press(chordOf('Backspace'));
  if (text) await hand.type(text);
}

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

export const enterText: PageAction<'ui.enterText'> = (page, target, { text, clear }) => {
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

  const boxes = boxesFrom(field).slice(0, Math.max(1, text.length));
  return {
    triggers: [{ control: field, gesture: 'type' }],
    async run(hand) {
      if (isSecret(field)) for (const box of boxes) rememberSecret(box);
      await replaceText(hand, field, text, clear);
      if (isTextField(field) && focusedElement() === field) hand.stroke.act(() => commit(field, false));
    },
    ...holdsValue(() => boxes, clear ? text : (rawValueOf(field, 'textbox') ?? '') + text),
  };
};

export const clearText: PageAction<'ui.clearText'> = (page, target) =>
  enterText(page, target, { text: '', clear: true });
