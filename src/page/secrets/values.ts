// The secrets that this document has held, so that a copy is hidden wherever the page shows one.
import { collapse, REDACTED } from '../../protocol/text';
import { isSecretName } from './names';

const SHORTEST = 3;
export const LONGEST_VALUE = 1000;
const MOST_HEARD = 2_000_000;
/** Hiding such a value in a sentence would garble the page, and the gap would give the value away. */
const COMMONPLACE = /^(?:.{0,5}|\p{Lu}?\p{Ll}{0,7}|\p{Ll}{8})$/u;
const STARTS_A_VALUE = /(?:^|[\n\t]|[:=] ?)$/;
const ENDS_A_VALUE = /^(?:$|[\n\t])/;

export function isDistinctive(value: string): boolean {
  return !COMMONPLACE.test(value);
}

function keyAt(text: string, at: number): number {
  return (text.charCodeAt(at) * 127 + text.charCodeAt(at + 1)) * 127 + text.charCodeAt(at + 2);
}

/** A code is often drawn in halves, or digit by digit. */
function spellingsOf(value: string): string[] {
  if (!/^\d{6,8}$/.test(value)) return [value];
  const halves = [value.slice(0, value.length / 2), value.slice(value.length / 2)];
  return [value, halves.join(' '), halves.join('-'), [...value].join(' ')];
}

function isCopyAt(text: string, at: number, value: string): boolean {
  if (!text.startsWith(value, at)) return false;
  const [before, after] = [text.slice(Math.max(0, at - 2), at), text.charAt(at + value.length)];
  if (!isDistinctive(value)) return STARTS_A_VALUE.test(before) && ENDS_A_VALUE.test(after);
  return /\D/.test(value) || !/\d/.test(before.slice(-1) + after);
}

export class SecretValues {
  /** By their first three characters. */
  readonly #values = new Map<number, Set<string>>();
  /** What the agent has put into the page. Hiding any of it would tell a right guess from a wrong one. */
  #heard = '';
  /** Rises whenever `hide` may give another answer. */
  version = 0;

  get isEmpty(): boolean {
    return this.#values.size === 0;
  }

  /** `earlier` is what the same field held before. */
  learn(typed: string, earlier = ''): void {
    if (!isDistinctive(earlier) && earlier !== typed && typed.startsWith(earlier)) this.forget(earlier);
    const value = collapse(typed);
    if (value.length < SHORTEST || value.length > LONGEST_VALUE) return;
    // "password" as a password would hide the field's own label.
    if (!isDistinctive(value) && isSecretName(value)) return;
    for (const spelling of spellingsOf(value)) {
      const key = keyAt(spelling, 0);
      const alike = this.#values.get(key) ?? new Set<string>();
      if (alike.has(spelling) || this.#heard.includes(spelling)) continue;
      this.#values.set(key, alike.add(spelling));
      this.version++;
    }
  }

  hear(agentsWords: string): void {
    const words = collapse(agentsWords);
    this.#heard += ` ${words}`;
    if (this.#heard.length > MOST_HEARD) this.#heard = this.#heard.slice(-MOST_HEARD * 0.75);
    this.release(words);
  }

  /** Stops hiding the values that are in a text of the agent's own making. */
  release(agentsText: string): void {
    if (this.isEmpty) return;
    for (const value of [...this.#values.values()].flatMap((alike) => [...alike])) {
      if (!agentsText.includes(value)) continue;
      this.forget(value);
      this.#heard += ` ${value}`;
    }
  }

  hide(text: string): string {
    if (this.isEmpty) return text;
    let shown = '';
    let from = 0;
    for (let at = 0; at <= text.length - SHORTEST; at++) {
      const alike = this.#values.get(keyAt(text, at));
      if (!alike) continue;
      for (const value of alike) {
        if (!isCopyAt(text, at, value)) continue;
        // Copies may overlap, and the agent can choose one of them.
        if (at >= from) shown += text.slice(from, at) + REDACTED;
        from = Math.max(from, at + value.length);
      }
    }
    return shown + text.slice(from);
  }

  forget(value: string): void {
    const key = keyAt(value, 0);
    const alike = this.#values.get(key);
    if (!alike?.delete(value)) return;
    if (alike.size === 0) this.#values.delete(key);
    this.version++;
  }
}

export const secretValues = new SecretValues();
