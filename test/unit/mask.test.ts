import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mask, maskUrl } from '../../src/page/secrets/mask';
import { check } from '../support/properties';

function withCheckDigit(digits) {
  const doubled = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9];
  const sum = [...digits].reverse().reduce((total, digit, at) => total + (at % 2 ? Number(digit) : doubled[digit]), 0);
  return digits + ((10 - (sum % 10)) % 10);
}

test('a card number is masked however it is grouped', () => {
  const card = fc.stringMatching(/^[45]\d{14}$/).map(withCheckDigit);
  const gap = fc.constantFrom('', ' ', '-', '\u00a0', '\u2009');
  check(
    fc.property(card, gap, fc.constantFrom('Card ', 'No.', 'Visa-', 'Ada,'), (number, between, lead) => {
      expect(mask(`${lead}${number.match(/.{4}/g).join(between)}.`)).toBe(`${lead}[redacted].`);
    }),
  );
});

test.each(['3782 822463 10005', '3056 930902 5904'])('%s is a card number too', (number) => {
  expect(mask(number)).toBe('[redacted]');
});

test.each(['Order 4111111111111112', '0.4111111111111111', '94111111111111111', '2030-01-02 10:11:12'])(
  '%s is left alone',
  (text) => {
    expect(mask(text)).toBe(text);
  },
);

test.each([
  ['https://ada:tulip@a.example/x', 'https://a.example/x'],
  ['/?q=rye&password=tulip', '/?q=rye&password=[redacted]'],
  ['/?user%5Bk%5D=tulip#top', '/?user%5Bk%5D=[redacted]#top'],
  ['/#access_token=tulip&state=1', '/#access_token=[redacted]&state=1'],
  ['/#/in?otp=904417', '/#/in?otp=[redacted]'],
  ['/?n=4111+1111+1111+1111', '/?n=[redacted]'],
  ['/cards/4111111111111111/edit', '/cards/[redacted]/edit'],
  ['/?next=/in?password=tulip', '/?next=[redacted]'],
  ['/?next=%2Fin%3Fpassword%3Dtulip', '/?next=[redacted]'],
  ['/?next=%2Fin%3Fq%3Drye', '/?next=%2Fin%3Fq%3Drye'],
])('%s leaves as %s', (address, masked) => {
  expect(maskUrl(address, new Set(['user[k]']))).toBe(masked);
});
