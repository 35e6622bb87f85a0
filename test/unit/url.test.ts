import { expect, test } from 'vitest';
import { siteOf, webUrl } from '../../src/protocol/url';

test.each([
  ['https://example.com/a?b#c', 'https://example.com/a?b#c'],
  ['HTTP://Example.com', 'http://example.com/'],
  ['  example.com/shop ', 'https://example.com/shop'],
  ['example.com:8443', 'https://example.com:8443/'],
  ['localhost:3000/a', 'http://localhost:3000/a'],
  ['app.localhost', 'http://app.localhost/'],
  ['localhost.example.com', 'https://localhost.example.com/'],
  ['127.0.0.1:8080', 'http://127.0.0.1:8080/'],
  ['[::1]:8080', 'http://[::1]:8080/'],
  ['bücher.example', 'https://xn--bcher-kva.example/'],
])('%j is the address %s', (typed, href) => {
  expect(webUrl(typed)?.href).toBe(href);
});

test.each([
  '',
  'two words',
  'http://',
  '/a/path',
  'example.com:99999',
  'javascript:alert(1)',
  'java\nscript:alert(1)',
  'data:text/html,hi',
  'file:///notes.txt',
  'about:blank',
  'chrome://settings',
])('%j is no web address', (typed) => {
  expect(webUrl(typed)).toBeUndefined();
});

test.each([
  ['/c', 'https://example.com/c'],
  ['../c', 'https://example.com/c'],
  ['?page=2', 'https://example.com/a/b?page=2'],
  ['#top', 'https://example.com/a/b#top'],
  ['//other.example/c', 'https://other.example/c'],
  ['other.example/c', 'https://other.example/c'],
])('with a base, %j is %s', (typed, href) => {
  expect(webUrl(typed, 'https://example.com/a/b')?.href).toBe(href);
});

test.each([
  ['https://shop.example.co.uk:8443/cart', 'example.co.uk'],
  ['www.Example.com', 'example.com'],
  ['https://example.com@other.example/', 'other.example'],
  ['https://alice.github.io', 'alice.github.io'],
  ['localhost:3000', 'localhost'],
  ['http://127.0.0.2:81', '127.0.0.2'],
  ['about:blank', undefined],
])('the site of %s is %s', (address, site) => {
  expect(siteOf(address)).toBe(site);
});
