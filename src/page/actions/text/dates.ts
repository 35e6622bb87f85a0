// Dates as agents give them (ISO 8601), and as fields show them.
import { lineage } from '../../dom/tree';

const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)$/;
const NUMERIC_DATE = /^(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4})$/;
const DATE_FORMAT = /(?:[yja]{4}|m{1,2}|[dtj]{1,2})(?:[-/. ]+(?:[yja]{4}|m{1,2}|[dtj]{1,2})){2}/i;

export function isDate(text: string): boolean {
  return NUMERIC_DATE.test(text.trim());
}

export function pageLanguages(): string[] {
  try {
    return Intl.getCanonicalLocales([document.documentElement.lang || 'en', navigator.language, 'en']);
  } catch {
    return ['en'];
  }
}

/** What the field's hint says, or else what its present value leaves no doubt about. */
function formatOf(field: HTMLInputElement): string | undefined {
  const hints = [field.placeholder, field.value, field.ariaLabel, field.labels?.[0]?.textContent];
  const declared = hints.map((hint) => hint?.match(DATE_FORMAT)?.[0]).find(Boolean);
  const [, first, mark, second] = field.value.match(/^(\d\d?)([-/.])(\d\d?)\2\d{4}$/) ?? [];
  if (declared || !mark) return declared;
  if (Number(second) > 12) return ['mm', 'dd', 'yyyy'].join(mark);
  return mark === '.' || Number(first) > 12 ? ['dd', 'mm', 'yyyy'].join(mark) : undefined;
}

/** A picker reads its field only when that is left, so a date that is merely typed is not yet set. */
export function isDatePicker(field: Element): field is HTMLInputElement {
  if (!(field instanceof HTMLInputElement)) return false;
  const saysSo = (each: Element) =>
    /picker|calendar|(?<![a-z])date(?![a-z])/i.test(`${each.localName} ${each.getAttribute('class')}`);
  return (
    /^(?:dialog|grid)$/.test(field.ariaHasPopup ?? '') ||
    formatOf(field) !== undefined ||
    lineage(field).slice(0, 3).some(saysSo)
  );
}

/** An ISO date as the field wants it typed. Anything else stays as it is. */
export function inFormatOf(field: HTMLInputElement, value: string): string {
  const [, year = '', month = '', day = ''] = value.match(ISO_DATE) ?? [];
  const format = year && formatOf(field);
  return format
    ? format.replace(/[a-z]+/gi, (part) => (part.length === 4 ? year : /m/i.test(part) ? month : day))
    : value;
}

const numbersIn = (text: string) => text.match(/\d+/g)?.map(Number) ?? [];

function monthNames(month: number): string[] {
  return pageLanguages().map((language) =>
    new Date(2000, month - 1).toLocaleString(language, { month: 'short' }).replace('.', '').toLowerCase(),
  );
}

/** A mask that regroups the digits has made another date of it. Only an ISO date may come back in another order. */
export function isSameDate(typed: string, shown: string): boolean {
  const [wanted, held] = [numbersIn(typed), numbersIn(shown)];
  if (wanted.join() === held.join()) return true;
  if (!ISO_DATE.test(typed.trim())) return false;
  const [year, month = 0, day] = wanted;
  const isNamed = monthNames(month).some((name) => shown.toLowerCase().includes(name));
  const orders = isNamed
    ? [
        [day, year],
        [year, day],
      ]
    : [
        [month, day, year],
        [day, month, year],
      ];
  return orders.some((order) => order.join() === held.join());
}
