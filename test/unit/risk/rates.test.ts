import { expect, test } from 'vitest';
import { judgeEffect } from '../../../src/runtime/risk/judge';
import { heldOut, tuning } from './controls';

function shareAsking(controls, risky) {
  const group = controls.filter((control) => control.risky === risky);
  return group.filter(({ effect }) => judgeEffect(effect).level !== 'safe').length / group.length;
}

test('on the model-labelled controls used for tuning, 98% of risky ones ask and at most 5% of harmless ones', () => {
  expect(shareAsking(tuning, true)).toBeGreaterThanOrEqual(0.98);
  expect(shareAsking(tuning, false)).toBeLessThanOrEqual(0.05);
});

// The bounds are the rates of the first run. The one for risky controls falls short of the goal of 98%.
test('on the held-out third, the rates are no worse than at first', () => {
  expect(shareAsking(heldOut, true)).toBeGreaterThanOrEqual(53 / 59);
  expect(shareAsking(heldOut, false)).toBeLessThanOrEqual(3 / 60);
});
