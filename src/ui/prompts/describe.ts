import type { ConfirmationRequest } from '../../protocol/action';
import { riskTags } from '../../protocol/risk-tags';
import type { MessageKey } from '../i18n';

const intents = new Map<string, MessageKey>([
  ['ui.activate', 'wants_press'],
  ['ui.open', 'wants_press'],
  ['ui.close', 'wants_close'],
  ['ui.expand', 'wants_press'],
  ['ui.collapse', 'wants_press'],
  ['ui.submit', 'wants_submit'],
  ['ui.toggle', 'wants_change'],
  ['ui.choose', 'wants_change'],
  ['ui.setValue', 'wants_change'],
  ['ui.enterText', 'wants_type'],
  ['ui.clearText', 'wants_clear'],
  ['x.pressKey', 'wants_key'],
  ['x.upload', 'wants_upload'],
  ['x.drag', 'wants_drag'],
  ['x.hover', 'wants_hover'],
  ['x.tabs.open', 'wants_openTab'],
  ['x.tabs.close', 'wants_closeTab'],
]);

/** The sentence for a request, and the page's or agent's words that it is about. */
export function intentOf({ actionId, preview }: ConfirmationRequest): { key: MessageKey; subject?: string } {
  const subject = preview.target?.name?.trim() || undefined;
  if (actionId === 'nav.navigate' && subject) return { key: 'wants_follow', subject };
  if (actionId === 'nav.navigate')
    return { key: preview.args?.history === 'reload' ? 'wants_reload' : 'wants_navigate' };
  if (actionId === 'app.invoke') return { key: 'wants_app', subject: textOf(preview.args?.action) };
  const key = intents.get(actionId);
  return key ? { key, subject } : { key: 'wants_other', subject: preview.summary || actionId };
}

export function reasonsOf({ risk }: ConfirmationRequest): MessageKey[] {
  const known = riskTags.filter((tag) => risk.tags?.includes(tag));
  return known.length > 0 ? known.map((tag) => `why_${tag}` as MessageKey) : ['why_other'];
}

/** Where an address really leads, which a user name or a long path before it could hide. */
export function destinationOf({ preview: { args, origin } }: ConfirmationRequest): string | undefined {
  const destination = typeof args?.url === 'string' ? URL.parse(args.url)?.origin : undefined;
  return destination === origin || destination === 'null' ? undefined : destination;
}

/** A `name` is the page's or the agent's word and a `label` is ours. Without a `value`, it is a secret. */
export type Value = ({ name: string } | { label: MessageKey }) & { value?: string | { ours: MessageKey } };

const argumentLabels = new Map<string, MessageKey>([
  ['url', 'arg_url'],
  ['key', 'arg_key'],
  ['text', 'arg_text'],
  ['option', 'arg_option'],
  ['value', 'arg_value'],
  ['checked', 'arg_checked'],
  ['files', 'arg_files'],
  ['dialog', 'arg_dialog'],
  ['history', 'arg_history'],
  ['to', 'arg_to'],
  ['position', 'arg_position'],
  ['modifiers', 'arg_modifiers'],
]);

/** The action's arguments, then the form's fields, with the empty ones last. */
export function valuesOf({ actionId, preview: { args = {}, fields = [] } }: ConfirmationRequest): Value[] {
  const { action, input, ...others } = args;
  const isAppAction = actionId === 'app.invoke' && isRecord(input);
  return [
    ...Object.entries(isAppAction ? input : {}).map(([name, value]) => ({ name, value: textOf(value) })),
    ...Object.entries(isAppAction ? others : args).flatMap(([name, value]) => valuesOfArgument(name, value)),
    ...fields.toSorted((a, b) => Number(a.value === '') - Number(b.value === '')),
  ];
}

function valuesOfArgument(name: string, value: unknown): Value[] {
  const label = argumentLabels.get(name);
  if (value === undefined || (name === 'history' && value === 'reload')) return [];
  if (!label) return [{ name, value: textOf(value) }];
  if (typeof value === 'boolean') return [{ label, value: { ours: value ? 'on' : 'off' } }];
  if (name === 'dialog' && isRecord(value)) {
    const answer: Value = { label, value: { ours: value.accept ? 'dialogAccept' : 'dialogDismiss' } };
    return [answer, ...valuesOfArgument('text', value.text)];
  }
  // One line each, so that a long first item cannot push the others out of sight.
  const items: unknown[] = Array.isArray(value) && value.length > 0 ? value : [value];
  return items.map((item) => ({ label, value: textOf((isRecord(item) && item.name) || item) }));
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
