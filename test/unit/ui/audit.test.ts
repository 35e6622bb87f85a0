import fc from 'fast-check';
import { expect, test } from 'vitest';
import german from '../../../public/_locales/de/messages.json';
import { catalogue } from '../../../src/protocol/catalogue';
import { labelOf, outcomeOf } from '../../../src/ui/activity/describe';
import { jsonLines } from '../../../src/ui/audit/export';
import { searchIn } from '../../../src/ui/audit/search';
import { entries, entry } from '../../browser/pages/states';
import { check } from '../../support/properties';

const AWKWARD = [...'\n\r\u001b\u007f\u0085\u009b\u2028\u2029\u202e\u2066\u061c\ufeff\u{e0041}\ud800"\\'];

test('any text comes back from the export, which holds nothing that ends a line or steers a terminal', () => {
  const text = fc.string({ unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: 'binary', maxLength: 1 })) });
  check(
    fc.property(fc.array(text), (names) => {
      const log = names.map((name) => entry(0, { agent: name, target: { name } }));
      const lines = jsonLines(log).split('\n');
      expect(lines.pop()).toBe('');
      expect(lines.map((line) => JSON.parse(line))).toEqual(log.map((each) => ({ format: 1, ...each })));
      expect(lines.join('')).not.toMatch(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/u);
    }),
  );
});

test.each([
  ['', [2, 1, 0]],
  ['  inv-2041  REMINDER ', [1]],
  ['abgelehnt', [2]],
  ['confirmation_denied', [2]],
  ['ui.activate', [2, 1]],
  ['reminder delete', []],
])('a search for "%s" finds the entries that hold each word, newest first', (query, found) => {
  expect(searchIn(entries(3), (key) => german[key].message)(query)).toEqual(found.map((index) => entry(index)));
});

test('every action has words, and a made-up one has none', () => {
  expect(Object.keys(catalogue).filter((id) => !labelOf(id))).toEqual([]);
  expect(labelOf('constructor')).toBeUndefined();
});

test('a cancelled action that may have changed the page does not pass for harmless', () => {
  expect(outcomeOf({ status: 'cancelled', sideEffectState: 'unknown' }).label).toBe('outcome_unknown');
});
