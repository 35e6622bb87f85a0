// Keeps replies within a number of tokens, without the megabytes of a tokenizer.

/** No token is shorter than a byte, so no reply passes 20,000 tokens in any script. */
const REPLY_BYTES = 19_000;
/** Leaves room for the lines around a reply's main part. */
const PART_BYTES = 15_000;

/** A word, up to three digits, a run of blanks, or any other character. One blank before it is free, but for digits. */
const PIECE = /([A-Z]?[a-z]+|[A-Z]+)|( ?\d{1,3})| {2,8}|[^ ]/gu;

/** On the high side for prose, and about right for what follows no language. */
function estimateTokens(text: string): number {
  let tokens = 0;
  for (const [piece, word, digits] of text.matchAll(PIECE)) {
    const code = piece.codePointAt(0) ?? 0;
    if (word) tokens += Math.ceil(word.length * (isPronounceable(word) ? 0.25 : 0.6));
    else if (digits) tokens += digits.startsWith(' ') ? 2 : 1;
    else tokens += code < 0x800 ? 1 : code < 0x10000 ? 2.5 : 4;
  }
  return tokens;
}

function isPronounceable(word: string): boolean {
  return word.length < 24 && word.replace(/[^aeiou]/gi, '').length * 4 >= word.length && !/[^aeiouy]{4}/i.test(word);
}

/** How many of these, from the first, fit into the main part of a reply. At least one. */
export function countFitting(texts: readonly string[], tokens: number): number {
  // What has fewer bytes than that needs no counting.
  if (Buffer.byteLength(texts.join('')) <= tokens) return texts.length;
  let [count, tokensLeft, bytesLeft] = [0, tokens, PART_BYTES];
  for (const text of texts) {
    tokensLeft -= estimateTokens(text);
    bytesLeft -= Buffer.byteLength(text);
    if (count > 0 && (tokensLeft < 0 || bytesLeft < 0)) break;
    count++;
  }
  return count;
}

/** The last resort. It drops whole lines, so that no quote stays open. */
export function capped(text: string): string {
  if (Buffer.byteLength(text) <= REPLY_BYTES) return text;
  let bytesLeft = REPLY_BYTES;
  const fits = (line: string) => {
    const bytes = Buffer.byteLength(line) + 1;
    if (bytes <= bytesLeft) bytesLeft -= bytes;
    else return false;
    return true;
  };
  return [...text.split('\n').filter(fits), 'The reply was too long, so lines are left out.'].join('\n');
}
