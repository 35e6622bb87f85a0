import { chordOf } from '../../../protocol/keys';
import { Problem } from '../../../protocol/problem';
import { hasFocus } from '../../dom/tree';
import { select, type TextField } from '../../input/editing';
import { moveFocus } from '../../input/focus';
import type { Hand } from '../../input/hand';
import { REACTION_MS } from '../../input/stroke';
import { transfer } from '../../input/transfer';

const FOCUS_MS = 60;

export async function focusField(hand: Hand, field: Element): Promise<void> {
  if (hasFocus(field)) return;
  const { stroke } = hand;
  stroke.aside(() => {
    // A mask answers the focus from a timer, with its blanks and its own caret, so we follow what that starts.
    stroke.watch.enter('action');
    moveFocus(field, {});
  });
  await (stroke.watch.isSettling ? stroke.settle(FOCUS_MS) : stroke.breathe());
  if (!hasFocus(field) && field !== document.body) {
    throw new Problem('target_not_interactable', 'The field does not take the focus, so nothing was typed.', {
      reason: 'unfocusable',
    });
  }
}

/** `over` types over the old text without emptying the field first, which would make a combobox drop its choice. */
export async function typeInto(
  hand: Hand,
  field: TextField,
  text: string,
  how: 'anew' | 'over' | 'after',
): Promise<void> {
  await focusField(hand, field);
  hand.stroke.act(() => select(field, how === 'after' ? 'end' : 'all'));
  if (field.value && (how === 'anew' || (how === 'over' && !text))) {
    await hand.press(chordOf('Backspace'));
    // A mask puts its blanks back, and a number field its zero.
    if (field.value) await hand.stroke.settle(REACTION_MS / 10);
    if (/^\D*0(?:[.,]0*)?\D*$/.test(field.value)) hand.stroke.aside(() => select(field, 'all'));
  }
  if (text) await hand.type(text);
}

export async function pasteOver(hand: Hand, field: TextField, text: string): Promise<void> {
  hand.stroke.aside(() => select(field, 'all'));
  hand.stroke.act(() => transfer(field, 'paste', { text }));
  hand.stroke.aside(() => select(field, 'end'));
  await hand.stroke.breathe();
}

/** Pickers and number fields take, correct or drop what was typed only when the focus leaves. */
export async function leave(hand: Hand, field: Element): Promise<void> {
  await hand.stroke.settle(REACTION_MS / 10);
  if (hasFocus(field)) hand.stroke.act(() => moveFocus(undefined));
  await hand.stroke.settle(REACTION_MS);
}
