import { chordOf } from '../../../protocol/keys';
import { ariaOf } from '../../graph/internals';
import type { Hand } from '../../input/hand';
import type { Page } from '../../page';
import { isSecret } from '../../secrets/secrets';
import { MARKED_SENSITIVE } from '../misfit';
import { NOTHING_TO_DO, type Plan, verdict } from '../plan';
import { focusField } from '../text/typing';

const KEY_WAIT_MS = 400;
const MOST_KEYS = 5000;

/** Arrow keys are the one way that every ARIA slider must support. Larger steps are used while they fit. */
async function stepTo(hand: Hand, current: () => number, wanted: number): Promise<void> {
  async function press(key: string): Promise<number> {
    const before = current();
    await hand.press(chordOf(key));
    if (current() === before) await hand.stroke.settle(KEY_WAIT_MS, () => current() !== before);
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

export function setSlider(page: Page, slider: Element, value: string): Plan {
  page.reach.checkEditable(slider);
  if (isSecret(slider)) throw page.reach.misfit(slider, MARKED_SENSITIVE);
  const number = (attribute: string) => Number.parseFloat(ariaOf(slider, `aria-value${attribute}`) ?? '');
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
