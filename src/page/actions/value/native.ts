// The browser's own number, range, date, time and colour fields.

import { chordOf } from '../../../protocol/keys';
import { commit } from '../../input/editing';
import type { Hand } from '../../input/hand';
import { REACTION_MS } from '../../input/stroke';
import type { Page } from '../../page';
import type { Plan } from '../plan';
import { isInGrid } from '../text/cell';
import { holdsValue } from '../text/field-value';
import { isSameValue } from '../text/same-value';
import { focusField, leave } from '../text/typing';

const EXAMPLES: Record<string, string> = {
  date: '2031-04-09',
  time: '18:45',
  'datetime-local': '2031-04-09T18:45',
  month: '2031-04',
  week: '2031-W15',
  color: '#1a7f64',
  range: '42',
  number: '42',
};

export function isValueField(element: Element): element is HTMLInputElement {
  return element instanceof HTMLInputElement && Object.hasOwn(EXAMPLES, element.type);
}

/** The value as the field would keep it. The browser's own rules are tried on a copy. */
function acceptedValue(page: Page, field: HTMLInputElement, value: string): string {
  const copy = field.cloneNode() as HTMLInputElement;
  copy.value = value;
  const isNumber = field.type === 'range' || field.type === 'number';
  const isKept =
    field.type === 'color'
      ? /^#[\da-f]{6}$/i.test(value)
      : isNumber && value
        ? copy.valueAsNumber === Number(value)
        : Boolean(copy.value) === Boolean(value);
  if (isKept) return copy.value;
  const bounds =
    field.type === 'range'
      ? `from ${field.min || 0} to ${field.max || 100} in steps of ${field.step || 1}`
      : `such as ${EXAMPLES[field.type]}`;
  throw page.reach.misfit(field, `takes a value ${bounds}`);
}

function put(hand: Hand, field: HTMLInputElement, value: string): void {
  hand.stroke.act(() => {
    field.value = value;
    commit(field, true);
  });
}

/** A slider that a page draws over a hidden range may commit only on a key, so the last step is made by one. */
async function stepOnto(hand: Hand, range: HTMLInputElement, value: string): Promise<void> {
  const step = (Number(range.step) || 1) * Math.sign(Number(value) - range.valueAsNumber);
  if (step === 0) return;
  put(hand, range, String(Number(value) - step));
  await hand.stroke.breathe();
  await hand.press(chordOf(step > 0 ? 'ArrowUp' : 'ArrowDown'));
  await hand.stroke.settle(REACTION_MS, () => range.value === value);
}

export function setField(page: Page, field: HTMLInputElement, value: string): Plan {
  page.reach.checkEditable(field);
  const accepted = acceptedValue(page, field, value.trim());
  const isDrawn = field.type === 'range' && page.graph.itemOf(field)?.look?.standsBehind;
  return {
    triggers: [{ control: field, gesture: 'type' }],
    async run(hand) {
      await focusField(hand, field);
      if (isDrawn) await stepOnto(hand, field, accepted);
      if (!isDrawn || field.value !== accepted) put(hand, field, accepted);
      if (field.type === 'number' && !isInGrid(field)) await leave(hand, field);
    },
    ...holdsValue(() => [field], { isRight: (held) => isSameValue(accepted, held) }),
  };
}
