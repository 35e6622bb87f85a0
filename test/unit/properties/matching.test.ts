import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { pick } from '../../../src/page/actions/choose/matching';
import { inFormatOf, isSameDate } from '../../../src/page/actions/text/dates';
import { mask, maskUrl } from '../../../src/page/secrets/mask';
import { bestNamed, hasWords } from '../../../src/protocol/text';
import { check } from '../../support/properties';

const word = fc.constantFrom('a', 'b', 'ab', 'ba', 'aa', 'é', '1');
const words = fc.array(word, { minLength: 1, maxLength: 4 });
const phrase = words.map((all) => all.join(' '));

test('a text has some words exactly when they are a run of its own', () => {
  check(
    fc.property(words, fc.array(word, { minLength: 1, maxLength: 2 }), (all, wanted) => {
      const isRun = all.some((_, start) => wanted.every((each, at) => all[start + at] === each));
      expect(hasWords(all.join(' '), wanted.join(' '))).toBe(isRun);
    }),
  );
});

test('the best names do not depend on the order of the candidates, nor on case and spacing', () => {
  check(
    fc.property(fc.array(phrase), phrase, (names, wanted) => {
      const { matches } = bestNamed(names, wanted, String);
      expect(bestNamed(names.toReversed(), wanted, String).matches).toEqual(matches.toReversed());
      expect(bestNamed(names, ` ${wanted.toUpperCase().replaceAll(' ', '\n ')}`, String).matches).toEqual(matches);
    }),
  );
});

test("a label's marks do not make it as far off as a longer name", () => {
  expect(bestNamed(['New password *', 'Password: *'], 'password', String).matches).toEqual(['Password: *']);
  expect(bestNamed(['Password *', 'Password'], 'password', String).matches).toEqual(['Password']);
});

test("every option can be picked by its label, whatever the others' labels and values", () => {
  const options = fc.uniqueArray(fc.record({ label: phrase, value: phrase }), { selector: ({ label }) => label });
  check(
    fc.property(options, fc.boolean(), (all, loosely) => {
      for (const option of all) expect(pick(all, option.label, loosely)).toBe(option);
    }),
  );
});

test("a date in a field's format is that date, and the next day's is not", () => {
  vi.stubGlobal('document', { documentElement: { lang: 'en' } });
  const day = fc.integer({ min: 0, max: 40_000 });
  const iso = (days) => new Date(days * 86_400_000).toISOString().slice(0, 10);
  const format = fc.constantFrom('MM/DD/YYYY', 'dd.mm.yyyy', 'TT.MM.JJJJ', 'jj/mm/aaaa', 'yyyy-mm-dd', 'YYYY/M/D');
  check(
    fc.property(day, format, (days, placeholder) => {
      const shown = (at) => inFormatOf({ placeholder, value: '' }, iso(at));
      expect(isSameDate(iso(days), shown(days))).toBe(true);
      expect(isSameDate(iso(days), shown(days + 1))).toBe(false);
    }),
  );
  vi.unstubAllGlobals();
});

test('a password is in no address, however it is encoded or nested, and its neighbours stay', () => {
  const password = fc.string({ unit: 'grapheme' }).map((text) => `tulip${text}tulip`);
  check(
    fc.property(password, fc.constantFrom('?', '#', '#/in?'), fc.nat(2), (secret, lead, depth) => {
      let address = `https://a.example/${lead}${new URLSearchParams({ q: 'rye', password: secret, page: '2' })}`;
      expect(maskUrl(address)).toBe(`https://a.example/${lead}q=rye&password=[redacted]&page=2`);
      for (let level = 0; level < depth; level++) address = `/go?${new URLSearchParams({ next: address })}`;
      expect(maskUrl(address)).not.toContain('tulip');
    }),
  );
});

test('text and addresses without a secret are left as they are', () => {
  const isPlain = (text) => !/\d{3}|@|=/.test(text);
  check(fc.property(fc.string({ unit: 'grapheme' }).filter(isPlain), (text) => mask(text) === text));
  check(fc.property(fc.webUrl({ withFragments: true }).filter(isPlain), (url) => maskUrl(url) === url));
});
