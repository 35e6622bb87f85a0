// Percent-decoding that, unlike `decodeURIComponent`, takes a malformed escape as it stands.

/** A plus is a space, as in a query. */
export function formDecoded(part: string): string {
  return new URLSearchParams(`=${part.replaceAll('&', '%26')}`).get('') ?? part;
}

export function pathDecoded(part: string): string {
  return part.includes('%') ? formDecoded(part.replaceAll('+', '%2B')) : part;
}
