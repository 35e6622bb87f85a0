// Inputs and text areas.

import { panelsInTransit } from '../../actionability/stability';
import { focusedElement, lineage } from '../../dom/tree';
import { expandedOf } from '../../graph/state';
import { commit, commitWhenLeft, type TextField } from '../../input/editing';
import type { Hand } from '../../input/hand';
import { REACTION_MS } from '../../input/stroke';
import type { Page } from '../../page';
import { isSecret, rememberSecret } from '../../secrets/secrets';
import { type Plan, verdict } from '../plan';
import { successorOf } from '../successor';
import { isInGrid } from './cell';
import { inFormatOf, isDate } from './dates';
import { holdsValue } from './field-value';
import { isSameValue } from './same-value';
import { focusField, leave, pasteOver, typeInto } from './typing';

const SUGGESTS = '[aria-autocomplete=list], [aria-autocomplete=both], [class*=autocomplete i], [class*=typeahead i]';

/** A code's boxes take one character each and pass the focus on. */
function boxesFrom(field: Element): Element[] {
  if (!(field instanceof HTMLInputElement) || field.maxLength !== 1) return [field];
  const boxes = [...(field.parentElement?.parentElement?.querySelectorAll('input[maxlength="1"]') ?? [field])];
  return boxes.slice(boxes.indexOf(field));
}

export function writeInField(page: Page, field: TextField, text: string, clear: boolean): Plan {
  const boxes = boxesFrom(field).slice(0, Math.max(1, text.length));
  const wanted = clear ? text : field.value + text;
  const current = successorOf(page, field);
  // A number field corrects its value when it is left. A cell's editor would close.
  const correctsLate = field.matches('[role=spinbutton], [inputmode][aria-roledescription]') && !isInGrid(field);
  return {
    triggers: [{ control: field, gesture: 'type' }],
    async run(hand) {
      if (isSecret(field)) for (const box of boxes) rememberSecret(box);
      await typeInto(hand, field, text, clear ? 'anew' : 'after');
      if (focusedElement() !== field) return;
      // A mask that has made something else of the keys may take the whole text as a paste.
      if (clear && text && boxes.length === 1 && !isSameValue(text, field.value)) await pasteOver(hand, field, text);
      // A page that takes the text as final would drop its suggestions.
      if (field.matches(SUGGESTS)) commitWhenLeft(field);
      else hand.stroke.act(() => commit(field, false));
      if (!correctsLate) return;
      await leave(hand, field);
      if (field.isConnected) await focusField(hand, field);
    },
    ...holdsValue(() => (boxes.length > 1 ? boxes : [current()]), { isRight: (value) => isSameValue(wanted, value) }),
  };
}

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
  await stroke.settle(REACTION_MS, () => !expandedOf(field));
}

/** Types the value and leaves the field, which is when a picker reads it. */
export function setText(page: Page, field: HTMLInputElement, value: string): Plan {
  page.reach.checkEditable(field);
  let text = inFormatOf(field, value);
  const typing = () => writeInField(page, field, text, true);
  if (isInGrid(field)) return typing();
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
      // On a busy machine, a picker may not have begun to slide in by the first press.
      for (let tries = 0; tries < 2 && expandedOf(field); tries++) await pressBeside(page, hand, field);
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
