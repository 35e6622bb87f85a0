import fc from 'fast-check';
import { expect, test } from 'vitest';
import { characterOf, parseChord } from '../../src/protocol/keys';
import { check } from '../support/properties';

test.each([
  ['Enter', { key: 'Enter', keyCode: 13, modifiers: [] }],
  ['esc', { key: 'Escape' }],
  ['Space', { key: ' ', code: 'Space' }],
  ['Control+A', { key: 'a', code: 'KeyA', modifiers: ['Control'] }],
  ['ctrl + shift + z', { key: 'Z', modifiers: ['Control', 'Shift'] }],
  ['Control++', { key: '+', modifiers: ['Control'] }],
  ['F12', { keyCode: 123 }],
])('%s is read', (typed, chord) => {
  expect(parseChord(typed)).toMatchObject(chord);
});

test.each(['', 'Control+', 'Hyper+a', 'a+b', 'Entre', 'F13', 'constructor'])('%j is no key', (typed) => {
  expect(parseChord(typed)).toBeUndefined();
});

test('a character types itself, but not with Control', () => {
  check(
    fc.property(fc.string({ unit: 'grapheme-ascii', minLength: 1, maxLength: 1 }), (character) => {
      expect(characterOf(parseChord(character))).toBe(character);
      if (character !== ' ') expect(characterOf(parseChord(`Control+${character}`))).toBeUndefined();
    }),
  );
});
