import type { AuditEntry } from '../../messaging/popup';

const FORMAT = 1;
/** JSON allows these as they are, but they end a line for some readers, or steer a terminal or an editor. */
const UNSAFE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

function escaped(character: string): string {
  return character.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function jsonLines(entries: AuditEntry[]): string {
  return entries.map((entry) => `${JSON.stringify({ format: FORMAT, ...entry }).replace(UNSAFE, escaped)}\n`).join('');
}
