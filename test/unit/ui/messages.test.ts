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
