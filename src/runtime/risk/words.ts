// Accents go, and so do invisible characters, which could otherwise split a word in two.
const IGNORED = /[\p{M}\p{Cf}]/gu;
const MARK_RUN = /[\p{M}\p{Grapheme_Extend}]{2,}/gu;
const NOT_ASCII = /[^\n -~]/;
const ASCII_WORD = /[a-z\d]+/g;
const WORD = /[\p{L}\p{N}]+|\p{Extended_Pictographic}/gu;

/** A text in the one spelling that the vocabulary is matched in. */
export function spelled(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  // Normalizing sorts each run of marks in quadratic time, so long runs go first.
  return text.replace(MARK_RUN, '').normalize('NFKD').replace(IGNORED, '').toLowerCase().replaceAll('ß', 'ss');
}

export function wordsOf(text: string): string[] {
  return spelled(text).match(NOT_ASCII.test(text) ? WORD : ASCII_WORD) ?? [];
}

/** The words of an id, a class or a part of an address, where `deleteUser` is two. */
export function wordsOfCode(code: string): string[] {
  return wordsOf(code.replace(/([a-z])(?=[A-Z\d])/g, '$1 '));
}
