import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bestNamed, fold, isNamed, shorten } from '../../src/protocol/text';
import { check } from '../support/properties';

test('an exact name beats a like one, which beats a longer one', () => {
  const names = ['Save draft', 'SAVE', 'Save'];
  const best = (count) => bestNamed(names.slice(0, count), 'Save', String).matches;
  expect([best(3), best(2), best(1)]).toEqual([['Save'], ['SAVE'], ['Save draft']]);
});

test.each([
  ['Unsaved', 'save', false],
  ['Unsaved, so save', 'save', true],
  ['Row 12', 'row 1', false],
  ['Café', 'Cafe', false],
  ['Cafe\u0301', 'café', true],
  ['Gieß\u00adkanne\u00a0leeren', 'gießkanne leeren', true],
  ['下書きを保存する', '保存', true],
  ['Save', '', false],
])('%j is named %j: %s', (name, wanted, matches) => {
  expect(isNamed(name, wanted)).toBe(matches);
});

test('folding twice changes nothing more', () => {
  check(fc.property(fc.string({ unit: 'grapheme' }), (text) => fold(fold(text)) === fold(text)));
});

test('shortening keeps to the length and splits no character', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '🥕') });
  check(
    fc.property(text, fc.integer({ min: 1, max: 12 }), (whole, length) => {
      const short = shorten(whole, length);
      return short.length <= length && short.isWellFormed() && whole.startsWith(short.replace(/…$/, ''));
    }),
  );
});
