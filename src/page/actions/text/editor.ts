// Rich-text and code editors, which keep a model of their own and draw it.

import { chordOf } from '../../../protocol/keys';
import { isDrawnInPart, surfaceOf } from '../../graph/drawn-editor';
import { rawValueOf } from '../../graph/state';
import { select } from '../../input/editing';
import type { Hand } from '../../input/hand';
import { REACTION_MS } from '../../input/stroke';
import { transfer } from '../../input/transfer';
import { holdsSecret, isSecret } from '../../secrets/secrets';
import type { Plan } from '../plan';
import { holdsValue } from './field-value';
import { isSameText } from './same-value';
import { focusField } from './typing';

const IS_MAC = /Mac/.test(navigator.platform);
const KEYS = {
  all: chordOf('a', [IS_MAC ? 'Meta' : 'Control']),
  end: IS_MAC ? chordOf('ArrowDown', ['Meta']) : chordOf('End', ['Control']),
};
/** Editors hear of a new selection late, some by a throttled listener. */
const SELECTION_MS = 120;

/** The platform's selection covers only what is drawn, so the editor also gets the shortcut. */
async function selectIn(hand: Hand, editor: Element, what: 'all' | 'end'): Promise<void> {
  const isNative = !surfaceOf(editor);
  if (isNative) {
    hand.stroke.aside(() => select(editor, what));
    hand.stroke.aside(() => document.dispatchEvent(new Event('selectionchange')));
    await hand.stroke.breathe();
  }
  await hand.press(KEYS[what]);
  if (!isNative) return;
  hand.stroke.act(() => document.dispatchEvent(new Event('selectionchange')));
  await hand.stroke.settle(SELECTION_MS);
}

/** All of a focused editor's text, as it would give it to the clipboard. The caret ends up at the end. */
export async function copyAll(hand: Hand, editor: Element): Promise<string | undefined> {
  if (isSecret(editor) || holdsSecret(surfaceOf(editor) ?? editor)) return undefined;
  await selectIn(hand, editor, 'all');
  const { isTaken, text } = hand.stroke.aside(() => transfer(editor, 'copy'));
  // Older editors select the text in their field, and leave the copying to the browser.
  const selected =
    editor instanceof HTMLTextAreaElement ? editor.value.slice(editor.selectionStart, editor.selectionEnd) : '';
  await selectIn(hand, editor, 'end');
  return isTaken || text || selected ? (text || selected).replaceAll('\r\n', '\n') : undefined;
}

function isForCode(editor: Element): boolean {
  return surfaceOf(editor) !== undefined || /mono|courier|consolas|menlo/i.test(getComputedStyle(editor).fontFamily);
}

export function writeInEditor(editor: Element, text: string, clear: boolean): Plan {
  const drawn = () => rawValueOf(editor, 'textbox') ?? '';
  let copied: { text: string | undefined; whileDrawn: string } | undefined;
  const read = () => (copied?.whileDrawn === drawn() ? copied.text : undefined) ?? drawn();
  let wanted = text;
  const isRight = (value: string) => isSameText(wanted, value, isForCode(editor));

  async function readBack(hand: Hand, isNeeded: boolean): Promise<string> {
    const whole = isNeeded ? await copyAll(hand, editor) : undefined;
    if (isNeeded) await hand.stroke.settle(REACTION_MS);
    copied = { text: whole, whileDrawn: drawn() };
    return read();
  }

  /** Firefox leaves a break behind typed text, which an editor may take for a line. Some insist on a last empty one. */
  async function dropLastLine(hand: Hand): Promise<void> {
    await selectIn(hand, editor, 'end');
    await hand.press(chordOf('Backspace'));
    await hand.stroke.settle(REACTION_MS);
    if (drawn() === `${wanted}\n`) wanted += '\n';
  }

  const type = (hand: Hand) => hand.type(text);
  async function paste(hand: Hand): Promise<void> {
    if (!hand.stroke.act(() => transfer(editor, 'paste', { text })).isTaken) await type(hand);
  }

  return {
    triggers: [{ control: editor, gesture: 'type' }],
    async run(hand) {
      await focusField(hand, editor);
      const before = await readBack(hand, !clear && (isDrawnInPart(editor) || surfaceOf(editor) !== undefined));
      wanted = clear ? text : before + text;
      // Code editors indent and close brackets on keys but not on a paste. Rich-text editors reformat a paste.
      for (const write of isForCode(editor) ? [paste] : [type, paste]) {
        await selectIn(hand, editor, clear ? 'all' : 'end');
        if (text) await write(hand);
        else if (clear) await hand.press(chordOf('Backspace'));
        await hand.stroke.settle(REACTION_MS, () => isRight(drawn()));
        if (!editor.isConnected) return;
        if (text && !isForCode(editor) && drawn() === `${wanted}\n`) await dropLastLine(hand);
        const isUnsure = isDrawnInPart(editor) || (isForCode(editor) && !isRight(drawn()));
        const now = await readBack(hand, isUnsure);
        if (isRight(now) || !(clear || now === before)) return;
      }
    },
    ...holdsValue(() => [editor], { read, isRight }),
  };
}
