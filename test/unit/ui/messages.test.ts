import { expect, test } from 'vitest';
import german from '../../../public/_locales/de/messages.json';
import english from '../../../public/_locales/en/messages.json';

const shapeOf = (messages) =>
  Object.entries(messages).map(([key, { message, placeholders }]) => [
    key,
    message.match(/\$\w+\$/g)?.sort(),
    placeholders,
  ]);

test('German has every message, with the same placeholders', () => {
  expect(shapeOf(german)).toEqual(shapeOf(english));
});

test.each([english, german])('no two refusals share a message', (messages) => {
  const texts = Object.keys(messages).flatMap((key) => (key.startsWith('refusal_') ? messages[key].message : []));
  expect(new Set(texts).size).toBe(texts.length);
});

// The browser ignores the case of a key, so one would hide the other.
test('keys differ by more than case', () => {
  const keys = Object.keys(english).map((key) => key.toLowerCase());
  expect(new Set(keys).size).toBe(keys.length);
});
