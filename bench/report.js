import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';

const MANUAL = 'docs/speed.md';

export function table(head, rows) {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const verdict = (isMet) => (isMet ? 'met' : '**missed**');

/** Replaces what stands between a part's two marks in the manual. */
export async function writeIntoManual(part, text) {
  const place = new RegExp(`(<!-- ${part} -->)[^]*?(<!-- /${part} -->)`);
  const manual = await readFile(MANUAL, 'utf8');
  assert.match(manual, place, `${MANUAL} has no marks for "${part}".`);
  await writeFile(
    MANUAL,
    manual.replace(place, (_, start, end) => `${start}\n${text}\n${end}`),
  );
}
