import type { AuditEntry } from '../../messaging/popup';
import { fold } from '../../protocol/text';
import { labelOf, outcomeOf } from '../activity/describe';
import type { MessageKey } from '../i18n';

/** An entry is found by what the table shows of it, in the person's language, and by what the export holds. */
function wordsOf(entry: AuditEntry, translate: (key: MessageKey) => string): string {
  const { target, sideEffectState, ...plain } = entry;
  const labels = [labelOf(entry.actionId), `decision_${entry.decision}` as const, outcomeOf(entry).label];
  const shown = labels.map((label) => label && translate(label));
  return fold([...Object.values(plain), ...Object.values(target ?? {}), ...shown].join(' '));
}

/** Gives the entries that hold every word of a query, newest first. */
export function searchIn(
  entries: AuditEntry[],
  translate: (key: MessageKey) => string,
): (query: string) => AuditEntry[] {
  const newestFirst = entries.toReversed();
  let texts: string[] | undefined;
  return (query) => {
    const words = fold(query).split(' ').filter(Boolean);
    if (words.length === 0) return newestFirst;
    texts ??= newestFirst.map((entry) => wordsOf(entry, translate));
    return newestFirst.filter((_, index) => words.every((word) => texts?.[index]?.includes(word)));
  };
}
