import type { AuditEntry } from '../../messaging/popup';
import type { ActionId } from '../../protocol/catalogue';
import type { MessageKey } from '../i18n';

const labels = new Map<string, MessageKey>([
  ['ui.read', 'action_read'],
  ['ui.focus', 'action_focus'],
  ['ui.highlight', 'action_highlight'],
  ['ui.activate', 'action_press'],
  ['ui.enterText', 'action_type'],
  ['ui.clearText', 'action_clear'],
  ['ui.setValue', 'action_set'],
  ['ui.choose', 'action_choose'],
  ['ui.toggle', 'action_toggle'],
  ['ui.expand', 'action_expand'],
  ['ui.collapse', 'action_collapse'],
  ['ui.open', 'action_open'],
  ['ui.close', 'action_close'],
  ['ui.scrollIntoView', 'action_scroll'],
  ['ui.scroll', 'action_scroll'],
  ['ui.submit', 'action_submit'],
  ['nav.navigate', 'action_navigate'],
  ['app.invoke', 'action_app'],
  ['x.pressKey', 'action_key'],
  ['x.hover', 'action_hover'],
  ['x.drag', 'action_drag'],
  ['x.upload', 'action_upload'],
  ['x.wait', 'action_wait'],
  ['x.batch', 'action_batch'],
  ['x.handoff', 'action_handoff'],
  ['x.screenshot', 'action_screenshot'],
  ['x.tabs.list', 'action_listTabs'],
  ['x.tabs.open', 'action_openTab'],
  ['x.tabs.select', 'action_selectTab'],
  ['x.tabs.close', 'action_closeTab'],
] satisfies [ActionId, MessageKey][]);

/** Nothing for an id that a page or an agent made up. */
export const labelOf = (actionId: string) => labels.get(actionId);

export interface Outcome {
  label: MessageKey;
  tone: 'good' | 'plain' | 'warning' | 'bad';
}

/** An action that did not succeed may still have changed the page, and the person must learn that first. */
export function outcomeOf({ status, sideEffectState }: AuditEntry): Outcome {
  if (status === 'succeeded') return { label: 'outcome_succeeded', tone: 'good' };
  if (sideEffectState === 'unknown') return { label: 'outcome_unknown', tone: 'warning' };
  if (sideEffectState === 'applied') return { label: 'outcome_partial', tone: 'warning' };
  return { label: `outcome_${status}`, tone: status === 'failed' ? 'bad' : 'plain' };
}

/** Whether it ended because it was not let through. */
export function wasWithheld({ decision }: AuditEntry): boolean {
  return decision === 'denied' || decision === 'unanswered' || decision === 'blocked';
}
