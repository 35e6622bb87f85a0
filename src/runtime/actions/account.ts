// What the audit log is told of a step.
import type { AuditEntry } from '../../messaging/popup';
import type { ResolvedTarget } from '../../protocol/target';
import { shorten } from '../../protocol/text';
import { siteOf } from '../../protocol/url';
import type { Tab } from '../tab/tab';
import type { Outcome } from './outcome';

const LONGEST_NAME = 120;

/** What is known of a step before its outcome. Arguments and values are never part of it. */
export type Account = Pick<AuditEntry, 'site' | 'actionId' | 'target' | 'decision'>;

export function openAccount(actionId: string, tab: Tab): Account {
  const { origin } = tab.place;
  return { actionId, site: (origin !== 'null' && siteOf(origin)) || '', decision: 'not_needed' };
}

export function briefly(target: ResolvedTarget | undefined): AuditEntry['target'] {
  const brief = (text: string | undefined) => text && shorten(text, LONGEST_NAME);
  return target && { role: target.role, name: brief(target.name), row: brief(target.within) };
}

export function settle(account: Account, { status, sideEffectState, error }: Outcome) {
  return { ...account, status, sideEffectState, errorCode: error?.code };
}
