import { chordOf } from '../../protocol/keys';
import { commit, fieldOf, isTextField } from '../input/editing';
import type { Hand } from '../input/hand';
import type { Page } from '../page';
import { enterText, focusField } from './enter-text';
import { holdsValue } from './field-value';
import { adviceFor } from './misfit';
import { NOTHING_TO_DO, type PageAction, type Plan, verdict } from './plan';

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
const KEY_WAIT_MS = 400;
const MOST_KEYS = 5000;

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

function setField(page: Page, field: HTMLInputElement, value: string): Plan {
  page.reach.checkEditable(field);
  const accepted = acceptedValue(page, field, value.trim());
  return {
    triggers: [{ control: field, gesture: 'type' }],
    async run(hand) {
      await focusField(hand, field);
      hand.stroke.act(() => {
        field.value = accepted;
        commit(field, true);
      });
    },
    ...holdsValue(() => [field], accepted),
  };
}

/** Arrow keys are the one way that every ARIA slider must support. Larger steps are used while they fit. */
async function stepTo(hand: Hand, current: () => number, wanted: number): Promise<void> {
  async function press(key: string): Promise<number> {
    const before = current();
    await hand.press(chordOf(key));
    if (current() === before)
      await hand.stroke.until(() => current() !== before || !hand.stroke.watch.isSettling, KEY_WAIT_MS);
    return Math.abs(current() - before);
  }
  const gap = () => Math.abs(wanted - current());
  let arrows = ['ArrowLeft', 'ArrowRight'];
  let [small, large] = [0, 0];
  for (let keys = 0; gap() > small / 2 && keys < MOST_KEYS; keys++) {
    const way = Number(wanted > current());
    if (small && gap() >= (large || small * 20) && Number.isFinite(large))
      large = (await press(way ? 'PageUp' : 'PageDown')) || Number.POSITIVE_INFINITY;
    else {
      const gapBefore = gap();
      small = await press(arrows[way] ?? '');
      if (small && (gap() < gapBefore || gapBefore < small)) continue;
      if (arrows[0] === 'ArrowDown') return;
      arrows = ['ArrowDown', 'ArrowUp'];
    }
  }
}

function setSlider(page: Page, slider: Element, value: string): Plan {
  page.reach.checkEditable(slider);
  const number = (attribute: string) => Number.parseFloat(slider.getAttribute(`aria-value${attribute}`) ?? '');
  const wanted = Number(value);
  if (!value.trim() || Number.isNaN(wanted) || wanted < number('min') || wanted > number('max')) {
    throw page.reach.misfit(slider, `takes a number from ${number('min') || 0} to ${number('max') || 100}`);
  }
  const before = number('now');
  const isThere = () => Math.abs(number('now') - wanted) < 1e-9;
  const returnValue = () => ({ value: String(number('now')) });
  if (isThere()) return { ...NOTHING_TO_DO, returnValue };
  return {
    triggers: [{ control: slider, gesture: 'type' }],
    async run(hand) {
      await focusField(hand, slider);
      await stepTo(hand, () => number('now'), wanted);
    },
    check: () =>
      verdict(isThere(), `The slider stopped at ${number('now')}.`, {
        detail: returnValue(),
        applied: number('now') !== before,
      }),
    returnValue,
  };
}

export const setValue: PageAction<'ui.setValue'> = (page, target, { value }) => {
  const ranged = '[role=slider], [role=spinbutton]';
  const field = target.matches(ranged) ? target : (fieldOf(target) ?? target.querySelector(ranged) ?? target);
  if (isValueField(field)) return setField(page, field, value);
  if (isTextField(field)) return enterText(page, field, { text: value, clear: true });
  if (field.hasAttribute('aria-valuenow') || field.matches(ranged)) return setSlider(page, field, value);
  page.reach.checkVisible(target);
  throw page.reach.misfit(target, `has no value to set. ${adviceFor(page, field)}`);
};
