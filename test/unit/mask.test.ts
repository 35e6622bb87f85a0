import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mask, maskedJson, maskUrl } from '../../src/page/secrets/mask';
import { SecretValues } from '../../src/page/secrets/values';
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

test.each([
  ['CVC 737', 'CVC [redacted]'],
  ['Your verification code is 904 417.', 'Your verification code is [redacted].'],
  ['Ihr Bestätigungscode lautet: 904417', 'Ihr Bestätigungscode lautet: [redacted]'],
  ['Code de vérification : 904417', 'Code de vérification : [redacted]'],
  ['Error code 404', 'Error code 404'],
  ['PIN code 110001', 'PIN code 110001'],
  ['Spin 360', 'Spin 360'],
  ['MFA 2027-01-02', 'MFA 2027-01-02'],
])('digits go by the words before them: %s', (text, masked) => {
  expect(mask(text)).toBe(masked);
});

test("an app's data loses secrets that are numbers, keys, or named by their key", () => {
  const data = { n: 5555555555554444, cvc: 737, user: { password: 'x' }, 5555555555554444: 1, passwordLength: 8 };
  expect(JSON.parse(maskedJson(data))).toEqual({
    n: '[redacted]',
    cvc: '[redacted]',
    user: { password: '[redacted]' },
    '[redacted]': 1,
    passwordLength: 8,
  });
});

const knowing = (...secrets) => {
  const values = new SecretValues();
  for (const secret of secrets) values.learn(secret);
  return values;
};
const password = fc.stringMatching(/^[A-C][a-c1-3.*(\\$]{4,10}\d$/);
const prose = fc.stringMatching(/^[A-Ca-c1-3 \n]{0,12}$/);

test('no copy of a known value is left, however copies overlap', () => {
  check(
    fc.property(password, password, prose, prose, (one, other, before, after) => {
      const joint = one.slice(-3) + other;
      const shown = knowing(one, other, joint).hide(before + one + other + after + other);
      expect(shown).toBe(`${before}[redacted]${after}[redacted]`);
    }),
  );
});

test("the agent's own text is never hidden, whether it came before or after the secret", () => {
  check(
    fc.property(password, prose, prose, fc.boolean(), (secret, before, after, isFirst) => {
      const values = isFirst ? knowing() : knowing(secret);
      values.hear(before + secret + after);
      values.learn(secret);
      expect(values.hide(before + secret + after)).toBe(before + secret + after);
    }),
  );
});

test.each([
  ['hunter', 'hunter', '[redacted]'],
  ['hunter', 'Word: hunter\nA hunter', 'Word: [redacted]\nA hunter'],
  ['737', 'Boeing 737\t737', 'Boeing 737\t[redacted]'],
  ['904417', '904-417, 19044170', '[redacted], 19044170'],
  ['password', 'password', 'password'],
])('a commonplace value is hidden only where it stands alone: %s in %j', (secret, text, shown) => {
  expect(knowing(secret).hide(text)).toBe(shown);
});

test('the short beginnings of a value are forgotten as it is typed', () => {
  const values = knowing('Save');
  values.learn('Save9', 'Save');
  expect(values.hide('Save\nSave9')).toBe('Save\n[redacted]');
});
