import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitsRoute } from '../../src/runtime/verification/route-pattern';
import { check } from '../support/properties';

const SITE = 'https://garden.example';

test.each([
  ['/beds/:id', '/beds/7/?tab=2#top', true],
  ['/beds/:id', '/beds', false],
  ['/beds/:id', '/beds/7/edit', false],
  ['/beds/*', '/beds/7/edit', true],
  ['/beds/*.pdf', '/beds/planXpdf', false],
  ['/beete/grün', '/beete/gr%C3%BCn', true],
  ['/100%', '/100%', true],
  ['?tab=2', '/any?x=1&tab=2', true],
  ['?tab=2', '/any?tab=22', false],
  ['/login?next=/a?b', '/login?next=/a?c', false],
  ['/login?tab=2', '/login?next=/a?b&tab=2', true],
  ['#/inbox/:id', '/app#!/inbox/3', true],
  ['/inbox', '/#/inbox', true],
  ['/', '/beds', false],
  [`${SITE}/beds`, '/beds', true],
  [`${SITE}:443/beds`, '/beds', true],
  ['https://other.example/beds', '/beds', false],
])('%s against %s is %s', (pattern, path, fits) => {
  expect(fitsRoute(pattern, SITE + path)).toBe(fits);
});

test('an address fits itself', () => {
  const address = fc.webUrl({ withQueryParameters: true, withFragments: true }).map((url) => new URL(url).href);
  check(fc.property(address, (url) => fitsRoute(url, url)));
});

test('a glob agrees with its regular expression', () => {
  const word = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
  check(
    fc.property(
      word('a', 'b', '*'),
      word('a', 'b'),
      (glob, text) =>
        fitsRoute(`/x${glob}`, `${SITE}/x${text}`) === new RegExp(`^${glob.replaceAll('*', '.*')}$`).test(text),
    ),
  );
});
