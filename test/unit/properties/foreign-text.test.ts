// Text from a page or an agent stays text, and within its bounds.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { capped, countFitting } from '../../../src/tools/budget';
import { harmless, quote, toJson } from '../../../src/tools/text';
import { displayText } from '../../../src/ui/text';
import { check } from '../../support/properties';

const AWKWARD = [...'a "\\\n\r\x1b\x7f\x9b\u2028\u202e\u2066\u200b\ufeff\u0301😀\u{e0041}', '\ud83d', '\ude00'];
const text = fc.oneof(fc.string({ unit: fc.constantFrom(...AWKWARD) }), fc.string({ unit: 'binary' }));
const STEERING = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/u;

test('a quote is one harmless line, which reads back as the text', () => {
  check(
    fc.property(text, (given) => {
      expect(harmless(given) + quote(given)).not.toMatch(STEERING);
      expect(JSON.parse(quote(given))).toBe(given.toWellFormed());
    }),
  );
});

test('JSON that was made harmless is still the same JSON', () => {
  check(
    fc.property(fc.jsonValue({ stringUnit: 'binary' }), (value) => {
      expect(toJson(value)).not.toMatch(STEERING);
      expect(JSON.stringify(JSON.parse(toJson(value)))).toBe(JSON.stringify(value));
    }),
  );
});

test('the popup shows no hidden character, and no more than its limit', () => {
  check(
    fc.property(text, fc.integer({ min: 1, max: 12 }), (given, limit) => {
      const { shown, omitted } = displayText(given, limit);
      expect(shown).not.toMatch(STEERING);
      expect(shown.length).toBeLessThanOrEqual(omitted > 0 ? limit + 1 : limit);
    }),
  );
});

test('a reply stays under 20,000 bytes, by dropping whole lines', () => {
  const line = fc.tuple(fc.constantFrom('a', 'é', '語', '😀'), fc.nat(6000)).map(([unit, count]) => unit.repeat(count));
  check(
    fc.property(fc.array(line, { minLength: 1 }), (lines) => {
      const reply = capped(lines.join('\n'));
      expect(Buffer.byteLength(reply)).toBeLessThan(20_000);
      expect(lines).toEqual(expect.arrayContaining(reply.split('\n').slice(0, -1)));
    }),
  );
});

test('a larger budget fits no fewer lines, and any fits one', () => {
  check(
    fc.property(fc.array(text, { minLength: 1 }), fc.nat(50), fc.nat(50), (lines, tokens, more) => {
      expect(countFitting(lines, tokens)).toBeGreaterThan(0);
      expect(countFitting(lines, tokens + more)).toBeGreaterThanOrEqual(countFitting(lines, tokens));
    }),
  );
});
