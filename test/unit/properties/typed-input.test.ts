// Input as people type it gives the same result as clean input.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { controllerAddress } from '../../../src/background/controllers/address';
import { fieldsIn } from '../../../src/cli/shell/positionals';
import { hostOf, portOf, relayUrl } from '../../../src/home/config';
import { MODIFIERS, parseChord } from '../../../src/protocol/keys';
import { CODE_ALPHABET, plainCode } from '../../../src/protocol/pairing';
import { siteOf, typedSite, webUrl } from '../../../src/protocol/url';
import { check } from '../../support/properties';

const blank = fc.constantFrom('', ' ', '  ', '\t', '\r\n', '\u00a0', '\ufeff');
const label = fc.stringMatching(/^[a-w][a-z\d]{2,8}$/).map((word) => `${word}x`);
const domain = fc.tuple(label, fc.constantFrom('com', 'de', 'co.uk', 'github.io')).map((parts) => parts.join('.'));
const port = fc.integer({ min: 1024, max: 65_535 });
const junk = fc.string({ unit: fc.constantFrom(...'ab1.:/@#?\\[]% \t', 'http:', 'javascript:', '//', 'localhost') });

/** Makes a function that changes a text's case, and puts blanks around it. */
const sloppiness = fc.tuple(blank, blank, fc.nat()).map(
  ([before, after, cases]) =>
    (text) =>
      before +
      [...text].map((each, at) => ((cases >> at) & 1 ? each.toUpperCase() : each.toLowerCase())).join('') +
      after,
);

test('a site is the same with any scheme, subdomain, port or path', () => {
  const scheme = fc.constantFrom('', 'http://', 'https://');
  const below = fc.constantFrom('', 'www.', 'a.b.', '*.');
  const rest = fc.constantFrom('', '/', ':8080', ':8080/a?b=c.example#d', '/other.com', '?to=other.com');
  check(
    fc.property(domain, scheme, below, rest, sloppiness, (site, start, sub, end, sloppy) => {
      expect(typedSite(sloppy(start + sub + site + end))).toBe(site);
    }),
  );
});

test('no user name, path or look-alike passes for the site', () => {
  check(
    fc.property(domain, domain, (own, other) => {
      const disguises = [`${other}@${own}`, `${own}\\@${other}`, `${own}#@${other}`, `${other}.${own}`];
      for (const host of disguises) expect(siteOf(`https://${host}/`)).toBe(own);
    }),
  );
});

test('whatever is typed gives a web address that reads the same again, or nothing', () => {
  check(
    fc.property(junk, fc.option(fc.constant('https://a.example/b'), { nil: undefined }), (typed, base) => {
      const url = webUrl(typed, base);
      if (!url) return;
      expect(url.protocol).toMatch(/^https?:$/);
      expect(webUrl(url.href).href).toBe(url.href);
    }),
  );
});

test("a controller's token never goes over plain HTTP to a host that only looks local", () => {
  const local = fc.constantFrom('localhost', '127.0.0.1');
  check(
    fc.property(local, domain, fc.constantFrom('.', '@', ':80@', '-'), sloppiness, (lure, site, joint, sloppy) => {
      expect(() => controllerAddress(sloppy(`http://${lure}${joint}${site}`))).toThrow();
      expect(controllerAddress(sloppy(site)).origin).toBe(`https://${site}`);
      expect(controllerAddress(sloppy(`${lure}:8443`)).origin).toBe(`http://${lure}:8443`);
    }),
  );
});

test("a relay's address may be a port, a host with one, or a whole URL", () => {
  const start = fc.constantFrom('', ':', '127.0.0.1:', 'http://127.0.0.1:');
  check(
    fc.property(port, start, domain, sloppiness, (number, lead, host, sloppy) => {
      expect(relayUrl(sloppy(lead + number)).origin).toBe(`http://127.0.0.1:${number}`);
      expect(portOf(sloppy(String(number)))).toBe(number);
      expect(hostOf(sloppy(`${host}:${number}`))).toBe(`${host}:${number}`);
    }),
  );
});

test('a pairing code forgives case, spaces and dashes', () => {
  const gap = fc.constantFrom('', ' ', '-', '–', '\u200b');
  const characters = fc.array(fc.tuple(fc.constantFrom(...CODE_ALPHABET), gap), { minLength: 8, maxLength: 8 });
  check(
    fc.property(characters, sloppiness, (pairs, sloppy) => {
      expect(plainCode(sloppy(pairs.flat().join('')))).toBe(pairs.map(([character]) => character).join(''));
    }),
  );
});

test('a chord is the same in any case and spacing', () => {
  const key = fc.constantFrom('Enter', 'ArrowLeft', 'F5', 'Space', 'z', '7', '+', '-');
  check(
    fc.property(fc.subarray([...MODIFIERS], { minLength: 1 }), key, sloppiness, (modifiers, last, sloppy) => {
      const parts = [...modifiers, last];
      expect(parseChord(parts.join('+'))).toMatchObject({ modifiers });
      expect(parseChord(parts.map(sloppy).join('+'))).toEqual(parseChord(parts.join('+')));
    }),
  );
});

test("a field's value on the command line may hold anything", () => {
  const fields = fc.dictionary(fc.stringMatching(/^[A-Z][\w ]{0,8}$/), fc.string({ unit: 'binary' }));
  check(
    fc.property(fields, (given) => {
      expect(fieldsIn(Object.entries(given).map((pair) => pair.join('=')))).toEqual({ ...given });
    }),
  );
});
