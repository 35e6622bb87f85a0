// How names and texts are compared, wherever an agent's words meet a page's.

/** What stands in for a secret. */
export const REDACTED = '[redacted]';

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** What follows the words of a label, as in "Password: *". */
const LABEL_MARKS = /^[ *:]+$/;
const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;

export function collapse(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The form in which case and spacing no longer matter. Accents still do. */
export function fold(text: string): string {
  return collapse(text.replace(/[\u200b\u00ad]/g, ''))
    .normalize('NFC')
    .toLowerCase();
}

function areOneWord(left = '', right = ''): boolean {
  return WORD_CHARACTER.test(left) && WORD_CHARACTER.test(right) && !UNSPACED_SCRIPT.test(left + right);
}

/** Whether folded `text` contains folded `words` without starting or ending inside a word. */
export function hasWords(text: string, words: string): boolean {
  if (!words) return false;
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) {
    const end = at + words.length;
    if (!areOneWord(text[at - 1], text[at]) && !areOneWord(text[end - 1], text[end])) return true;
  }
  return false;
}

/** The best for a name: exact, else ignoring case and spacing, else also a label's marks, else by whole words. */
export function bestNamed<T>(
  candidates: readonly T[],
  wanted: string,
  nameOf: (candidate: T) => string,
): { matches: T[]; closeness: number } {
  const exact = candidates.filter((each) => nameOf(each) === wanted);
  if (exact.length > 0) return { matches: exact, closeness: 3 };
  const words = fold(wanted);
  const folded = candidates.map((each) => fold(nameOf(each)));
  const alike = candidates.filter((_, at) => folded[at] === words);
  if (alike.length > 0) return { matches: alike, closeness: 2 };
  const unmarked = candidates.filter(
    (_, at) => folded[at]?.startsWith(words) && LABEL_MARKS.test(folded[at].slice(words.length)),
  );
  const matches =
    words && unmarked.length > 0 ? unmarked : candidates.filter((_, at) => hasWords(folded[at] ?? '', words));
  return { matches, closeness: matches.length > 0 ? 1 : 0 };
}

export function isNamed(name: string, wanted: string): boolean {
  return bestNamed([name], wanted, String).closeness > 0;
}

/** At most `length` code units, never cut inside a surrogate pair. */
export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** How messages name an element. */
export function mention({ role, name }: { role: string; name?: string | undefined }): string {
  return name ? `${role} ${JSON.stringify(shorten(name, 80))}` : role;
}
