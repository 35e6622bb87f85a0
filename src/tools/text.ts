// How text that is not ours gets into a reply: on one line, in quotes, and harmless to a terminal.
import { shorten } from '../protocol/text';

/** Controls, line breaks, what reorders a line on screen, and what a model reads but a person cannot see. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/** Spells out, as JSON would, each character that could leave the line or act on a terminal. */
export function harmless(text: string): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.toWellFormed().replace(UNSAFE, (character) => character.split('').map(escaped).join(''));
}

export function toJson(value: unknown): string {
  const mend = (_: string, each: unknown) => (typeof each === 'string' ? each.toWellFormed() : each);
  return harmless(JSON.stringify(value, mend) ?? 'null');
}

export function quote(text: string, longest = 200): string {
  return harmless(JSON.stringify(shorten(text, longest).toWellFormed()));
}

export function mention({ role, name }: { role: string; name?: string | undefined }, longest = 80): string {
  // A role comes from the page too.
  const word = /^[a-z-]{1,32}$/.test(role) ? role : quote(role, 32);
  return name ? `${word} ${quote(name, longest)}` : word;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
