// Date and time fields that are a row of spin buttons, one for each part.

import { chordOf } from '../../../protocol/keys';
import { fold, hasWords } from '../../../protocol/text';
import type { Hand } from '../../input/hand';
import { REACTION_MS } from '../../input/stroke';
import type { Page } from '../../page';
import { holdsSecret, isSecret } from '../../secrets/secrets';
import { type Plan, verdict } from '../plan';
import { pageLanguages } from '../text/dates';
import { focusField, leave } from '../text/typing';

/** In the order of entry: the days that there are depend on the year and the month. */
const PARTS = ['year', 'month', 'day', 'hour', 'minute', 'second', 'dayPeriod'] as const;
type Part = (typeof PARTS)[number];
type Segments = Map<Part, Element>;

const ISO =
  /^(?:(?<year>\d{4})-(?<month>\d\d)(?:-(?<day>\d\d))?)?[T ]?(?:(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d))?)?$/;
const MOST_ITEMS = 120;

function partNamed(name: string): Part | undefined {
  const [own = ''] = fold(name).split(',');
  const namers = pageLanguages().map((language) => new Intl.DisplayNames(language, { type: 'dateTimeField' }));
  if (/meridiem/.test(own)) return 'dayPeriod';
  return PARTS.find((part) =>
    namers.some((namer) => hasWords(own.replace(/s\b/g, ''), fold(namer.of(part) ?? part).replace(/s\b/g, ''))),
  );
}

/** The segments of the field that `target` is, if it is one. */
export function segmentsOf(page: Page, target: Element): Segments | undefined {
  const segments: Segments = new Map();
  let count = 0;
  for (const { look, node } of page.graph.itemOf(target)?.where(Boolean) ?? []) {
    if (++count > MOST_ITEMS) return undefined;
    if (look?.role !== 'spinbutton') continue;
    const part = partNamed(page.resolver.identify(node).name ?? '');
    if (!part || segments.has(part)) return undefined;
    segments.set(part, node as Element);
  }
  return segments.size > 1 ? segments : undefined;
}

const shownIn = (segment: Element) =>
  (segment instanceof HTMLInputElement ? segment.value : segment.textContent).replace(/\p{Cf}/gu, '').trim();

function holds(segment: Element, keys: string): boolean {
  const shown = shownIn(segment);
  if (!/^\d+$/.test(keys)) return fold(shown).startsWith(fold(keys));
  return Number(/^\d+$/.test(shown) ? shown : (segment.ariaValueNow ?? Number.NaN)) === Number(keys);
}

function filling(page: Page, entries: [Element, string][], whole: Element): Plan {
  for (const [segment] of entries) page.reach.checkEditable(segment);
  const value = () =>
    whole.querySelector('input[role=spinbutton]')
      ? entries.map(([segment]) => shownIn(segment)).join(' ')
      : shownIn(whole);
  const before = value();
  async function fill(hand: Hand, segment: Element, keys: string): Promise<void> {
    await focusField(hand, segment);
    if (segment instanceof HTMLInputElement) hand.stroke.aside(() => segment.select());
    for (const key of keys) await hand.press(chordOf(key));
    await hand.stroke.settle(REACTION_MS, () => holds(segment, keys));
  }
  return {
    triggers: entries.map(([control]) => ({ control, gesture: 'type' })),
    async run(hand) {
      for (const [segment, keys] of entries) if (!holds(segment, keys)) await fill(hand, segment, keys);
      await leave(hand, whole);
    },
    check() {
      const isInvalid = [whole, ...entries.map(([segment]) => segment)].some(
        ({ ariaInvalid }) => ariaInvalid === 'true',
      );
      const isHeld = entries.every(([segment, keys]) => holds(segment, keys));
      const why = isHeld ? 'The page marks the value as invalid.' : 'The field holds another value than was given.';
      return verdict(isHeld && !(isInvalid && entries.length > 1), why, {
        detail: told(),
        applied: value() !== before,
      });
    },
    returnValue: told,
  };
  function told(): Record<string, unknown> {
    return isSecret(whole) || holdsSecret(whole) ? { redacted: true } : { value: value() };
  }
}

export function setSegment(page: Page, segment: Element, value: string): Plan {
  if (!/^[\p{L}\p{N}]{1,9}$/u.test(value))
    throw page.reach.misfit(
      segment,
      'takes one part of a date or time. Use ui.setValue on the group around it for the whole',
    );
  return filling(page, [[segment, /^\d/.test(value) ? value : value.slice(0, 1)]], segment);
}

export function setSegments(page: Page, field: Element, segments: Segments, value: string): Plan {
  const given: Partial<Record<Part, string>> = { ...value.trim().match(ISO)?.groups };
  if (given.hour && segments.has('dayPeriod')) {
    given.dayPeriod = Number(given.hour) < 12 ? 'A' : 'P';
    if (Number(given.hour) < 24) given.hour = String(Number(given.hour) % 12 || 12);
  }
  if (given.hour && segments.has('second')) given.second ??= '00';
  if (PARTS.some((part) => segments.has(part) !== (given[part] !== undefined))) {
    const date = segments.has('day') ? '2031-04-09' : segments.has('year') && '2031-04';
    const time = segments.has('hour') && '18:45';
    throw page.reach.misfit(field, `takes a value such as ${[date, time].filter(Boolean).join('T')}`);
  }
  const entries = PARTS.flatMap((part): [Element, string][] => {
    const [segment, keys = ''] = [segments.get(part), given[part]];
    return segment ? [[segment, part === 'hour' ? keys.padStart(2, '0') : keys]] : [];
  });
  return filling(page, entries, field);
}
