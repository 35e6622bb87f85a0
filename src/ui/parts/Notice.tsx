import type { ComponentChildren } from 'preact';
import type { Failure } from '../connection';
import { type MessageKey, rich } from '../i18n';
import { Icon } from './Icon';

const ICONS = { info: 'info', warning: 'alert', bad: 'alert' } as const;

interface Props {
  tone: keyof typeof ICONS;
  id?: string | undefined;
  isAlert?: boolean;
  children: ComponentChildren;
}

export function Notice({ tone, id, isAlert, children }: Props) {
  return (
    <div id={id} class={`notice ${tone}`} role={isAlert ? 'alert' : undefined}>
      <Icon name={ICONS[tone]} />
      <div>{children}</div>
    </div>
  );
}

/** Messages that fit one place better than the usual ones. */
export type Wording = Partial<Record<Failure, MessageKey>>;

/** Why a command did nothing, if it did nothing. */
export function Refused({ refusal, id, wording }: { refusal?: Failure; id?: string; wording?: Wording }) {
  if (!refusal) return null;
  return (
    <Notice tone="bad" id={id} isAlert>
      <p>{rich(wording?.[refusal] ?? `refusal_${refusal}`)}</p>
    </Notice>
  );
}
