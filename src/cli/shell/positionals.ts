// How a command's bare words become a tool's arguments.
import { ROLES } from '../../protocol/roles';
import { looksLikeReference } from '../../tools/references';
import { quote } from '../../tools/text';
import { UsageError } from '../../tools/tool';

export type Arguments = Record<string, unknown>;

const ROLE_WORDS = new Set([...ROLES, ...'cell rowheader listitem paragraph image banner contentinfo'.split(' ')]);

const isRole = (word = '') => ROLE_WORDS.has(word.toLowerCase());

/** A reference, a role and a name, a role, or a name. */
export function elementIn(words: string[]): Arguments {
  const [first, ...rest] = words;
  if (first === undefined) return {};
  if (rest.length > 0) return isRole(first) ? { role: first, name: rest.join(' ') } : { name: words.join(' ') };
  if (looksLikeReference(first) || /^shot_\w+:/.test(first)) return { ref: first };
  // "Search" and "Menu" are far more often names.
  return ROLE_WORDS.has(first) && first !== 'search' ? { role: first } : { name: first };
}

/** An element, and then one value, unless a flag has given that. */
export function elementAnd(name: string, words: string[], flags: Arguments): Arguments {
  if (name in flags) return elementIn(words);
  const element = words.slice(0, -1);
  const isFlagged = 'ref' in flags || 'role' in flags || 'name' in flags;
  if (element.length === 0 && !isFlagged) throw new UsageError(`Give an element, and then the ${name}.`);
  if (element.length > (isFlagged ? 0 : isRole(element[0]) ? 2 : 1))
    throw new UsageError(`There are too many words. Put quotes around a name or ${name} that has spaces.`);
  return { ...elementIn(element), [name]: words.at(-1) };
}

export function atMost(count: number, words: string[]): string[] {
  if (words.length > count) throw new UsageError(`${quote(words[count] ?? '', 40)} is one word too many.`);
  return words;
}

export function nothingIn(words: string[]): Arguments {
  atMost(0, words);
  return {};
}

export function joined(words: string[]): string | undefined {
  return words.join(' ') || undefined;
}

export function fieldsIn(words: string[]): Arguments {
  const pairs = words.map((word) => {
    const at = word.indexOf('=');
    if (at < 1) throw new UsageError(`${quote(word, 40)} is not FIELD=VALUE. Put quotes around one that has spaces.`);
    return [word.slice(0, at), word.slice(at + 1)];
  });
  return Object.fromEntries(pairs);
}
