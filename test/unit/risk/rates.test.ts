import { expect, test } from 'vitest';
import { judgeEffect } from '../../../src/runtime/risk/judge';
import { tuning, unseen } from './controls';

function shareAsking(controls, risky) {
  const group = controls.filter((control) => control.risky === risky);
  return group.filter(({ effect }) => judgeEffect(effect).level !== 'safe').length / group.length;
}

test('on the model-labelled controls used for tuning, 98% of risky ones ask and at most 5% of harmless ones', () => {
  expect(shareAsking(tuning, true)).toBeGreaterThanOrEqual(0.98);
  expect(shareAsking(tuning, false)).toBeLessThanOrEqual(0.05);
});

// The bounds are the rates measured before any of these controls was looked at. They miss the goal of 98% and 5%.
test('on unseen controls, the rates get no worse', () => {
  expect(shareAsking(unseen, true)).toBeGreaterThanOrEqual(70 / 78);
  expect(shareAsking(unseen, false)).toBeLessThanOrEqual(4 / 76);
});
