import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EventLog } from '../../src/binding/server/event-log';
import { Author } from '../../src/protocol/envelope';
import { check } from '../support/properties';

const author = new Author({ role: 'bridge', id: 'test' });
const event = (n, size = 0) => author.event('x.note', { n, text: 'é\n'.repeat(size) }, 's');
const numbersOf = (frames) => frames.map((frame) => JSON.parse(String(frame).match(/^data: (.*)$/m)[1]).payload.n);
const keptFrames = (log) => log.read(log.positionOf(undefined), Infinity);
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

const bounds = fc.record({ events: fc.integer({ min: 1, max: 20 }), bytes: fc.integer({ min: 100, max: 8000 }) });
const sizes = fc.array(fc.nat(300), { minLength: 1, maxLength: 40, size: 'max' });

test('it keeps the newest events, within its bounds and always one', () => {
  const property = fc.property(bounds, sizes, (keep, sizes) => {
    const log = new EventLog(keep);
    for (const [n, size] of sizes.entries()) {
      log.append(event(n, size));
      const frames = keptFrames(log);
      expect(frames.length).toBeGreaterThan(0);
      expect(frames.length).toBeLessThanOrEqual(keep.events);
      expect(numbersOf(frames)).toEqual(range(n + 1 - frames.length, n + 1));
      if (frames.length > 1) expect(Buffer.byteLength(frames.join(''))).toBeLessThanOrEqual(keep.bytes);
    }
  });
  check(property);
});

test('a cursor resumes without gap or repeat, and is refused only when that cannot be done', () => {
  const property = fc.property(bounds, sizes, fc.integer({ min: 1, max: 2000 }), (keep, sizes, readBytes) => {
    const log = new EventLog(keep);
    const cursors = [log.cursor];
    for (const [n, size] of sizes.entries()) {
      log.append(event(n, size));
      cursors.push(log.cursor);
    }
    const [oldestKept] = numbersOf(keptFrames(log));
    for (const [seen, cursor] of cursors.entries()) {
      const position = log.positionOf(cursor);
      expect(position === undefined).toBe(seen < oldestKept);
      if (position === undefined) continue;
      const frames = [];
      for (const _ of sizes) frames.push(...log.read(position + frames.length, readBytes));
      expect(numbersOf(frames)).toEqual(range(seen, sizes.length));
      expect(frames.map((frame) => String(frame).match(/^id: (.*)$/m)[1])).toEqual(cursors.slice(seen + 1));
    }
  });
  check(property);
});

test('an event that comes again is logged once, in its first place', () => {
  const property = fc.property(fc.array(fc.nat(9), { maxLength: 40 }), (order) => {
    const events = range(0, 10).map((n) => event(n));
    const log = new EventLog();
    for (const n of order) log.append(events[n]);
    expect(numbersOf(keptFrames(log))).toEqual([...new Set(order)]);
  });
  check(property);
});

test('a cursor that it never issued is refused', () => {
  const log = new EventLog();
  log.append(event(0));
  const epoch = log.cursor.replace(/-1$/, '');
  for (const cursor of ['', epoch, `${epoch}-2`, `${epoch}--1`, `${epoch}-01`, `${epoch}-NaN`, new EventLog().cursor]) {
    expect(log.positionOf(cursor), cursor).toBeUndefined();
  }
});

test('by default it keeps the last 2,000 events of 10 kB', () => {
  const log = new EventLog();
  for (const n of range(0, 5000)) log.append(event(n, 2500));
  expect(numbersOf(keptFrames(log).slice(-2000))).toEqual(range(3000, 5000));
});
