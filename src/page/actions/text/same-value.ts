import { isDate, isSameDate } from './dates';

/** A mask with nothing in it, but perhaps for a country code. */
const BLANK_MASK = /^(?:\+\d{1,3})?[^\p{L}\p{N}]*_[^\p{L}\p{N}]*$/u;
const SEPARATORS = /[\s()/\\_:.,'’+\-–]/g;
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d*)(?:[.,]\d+)?$/;
const GROUPED = [/^-?\d{1,3}(?:[, '’]?\d{3})*(?:\.\d*)?$/, /^-?\d{1,3}(?:[. '’]?\d{3})*(?:,\d*)?$/] as const;

/** What a displayed amount may mean, with a point or a comma before its decimals. */
function readingsOf(shown: string): number[] {
  const bare = shown
    .replace(/\s/g, ' ')
    .replace(/^(-?)\p{Sc} ?| ?(?:\p{Sc}|%|[A-Z]{3})$/gu, '$1')
    .trim();
  const [point, comma] = GROUPED.map((form) => form.test(bare));
  return [
    ...(point ? [Number(bare.replace(/[, '’]/g, ''))] : []),
    ...(comma ? [Number(bare.replace(/[. '’]/g, '').replace(',', '.'))] : []),
  ];
}

/** Editors keep line breaks, but only those for code keep every space. */
export function isSameText(typed: string, shown: string, isCode: boolean): boolean {
  const tidy = (text: string) => {
    const spaced = text.replaceAll('\u00a0', ' ').normalize('NFC').trimEnd();
    return isCode ? spaced : spaced.replace(/[ \t]+/g, ' ').replace(/^ | $/gm, '');
  };
  const lines = (text: string) => text.split('\n').length;
  return tidy(typed) === tidy(shown) && (lines(shown) <= lines(typed) || !typed);
}

/** Whether a field that shows `shown` holds all of `typed`, at most in another format. */
export function isSameValue(typed: string, shown: string): boolean {
  if (typed.trim() === shown.trim()) return true;
  if (!typed.trim()) return BLANK_MASK.test(shown.trim());
  if (isDate(typed)) return isSameDate(typed, shown);
  const readings = PLAIN_NUMBER.test(typed.trim()) ? readingsOf(shown) : [];
  if (readings.length > 0) return readings.includes(Number(typed.trim().replace(',', '.')));
  // Separators in an amount carry its size.
  const [meant, read] = [readingsOf(typed), readingsOf(shown)];
  if (meant.length > 0 && read.length > 0 && !meant.some((amount) => read.includes(amount))) return false;

  const [wanted = '', held = ''] = [typed, shown].map((text) =>
    text.normalize('NFC').replace(SEPARATORS, '').toLowerCase(),
  );
  if (!/^\d+$/.test(wanted)) {
    // In words, a mask may add separators and change spacing or case, but what it drops is lost.
    const marks = (text: string) => text.match(/[^\p{L}\p{N}\s-]/gu)?.length ?? 0;
    return wanted === held && (wanted === '' ? typed.trim() === '' : marks(shown) >= marks(typed));
  }
  // A phone mask may put its country code in front.
  return (
    held === wanted || (shown.trimStart().startsWith('+') && held.endsWith(wanted) && held.length - wanted.length <= 3)
  );
}
