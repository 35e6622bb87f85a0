import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSameValue } from '../../src/page/actions/text/same-value';
import { check } from '../support/properties';

test.each([
  ['0301234567', '(030) 123-4567'],
  ['2025550143', '+1 202 555 0143'],
  ['1234.5', '$1,234.50'],
  ['1234,5', '1.234,50 €'],
  ['ab12cd', 'AB12 CD'],
  ['01022030', '01/02/2030'],
])('%j is only reformatted as %j', (typed, shown) => {
  expect(isSameValue(typed, shown)).toBe(true);
});

test.each([
  ['12.5', '125'],
  ['-5', '5'],
  ['1250', '12.50'],
  ['007', '7'],
  ['a.b@c.example', 'ab@cexample'],
  ['...', ''],
  ['rye', 'ryerye'],
  ['1,234.50', '123450'],
  ['-0.50 ', '0.50'],
])('%j is lost in %j', (typed, shown) => {
  expect(isSameValue(typed, shown)).toBe(false);
});

test('a cut value is never the same', () => {
  const word = fc.stringMatching(/^[a-z1-9]{1,12}$/);
  check(fc.property(word, word, (kept, cut) => !isSameValue(kept + cut, kept)));
});

test('a grouped number is the same', () => {
  check(
    fc.property(fc.integer(), fc.constantFrom('en', 'de', 'fr', 'de-CH'), (number, locale) =>
      isSameValue(String(number), number.toLocaleString(locale)),
    ),
  );
});
