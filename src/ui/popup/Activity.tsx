import type { ComponentChildren } from 'preact';
import type { AuditEntry, BridgeState } from '../../messaging/popup';
import { Action } from '../activity/Action';
import { outcomeOf, wasWithheld } from '../activity/describe';
import { useBridge } from '../bridge';
import { t } from '../i18n';
import { Icon, type IconName } from '../parts/Icon';
import { AgentName } from '../parts/Quoted';
import { Section } from '../parts/Section';

const MOST_RUNNING = 3;
const MOST_RECENT = 5;
const ICONS = { good: 'check', plain: 'minus', warning: 'alert', bad: 'cross' } as const;
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });

export function Activity() {
  const { running, recent } = useBridge().state;
  if (running.length + recent.length === 0) return null;
  const log = (
    <a href="/options.html#audit" target="_blank" rel="noopener">
      {t('audit')}
    </a>
  );
  return (
    <Section title={t('activity')} aside={log}>
      <ul class="panel rows activity">
        {running.slice(0, MOST_RUNNING).map((action) => (
          <Running key={action.id} {...action} />
        ))}
        {running.length > MOST_RUNNING && <li class="hint">{t('moreRunning', running.length - MOST_RUNNING)}</li>}
        {recent.slice(0, MOST_RECENT).map((entry, index) => (
          <Finished key={index} {...entry} />
        ))}
      </ul>
    </Section>
  );
}

function Running({ stage, ...action }: BridgeState['running'][number]) {
  return <Row {...action} icon="spinner" tone="busy" status={t(`stage_${stage}`)} />;
}

function Finished(entry: AuditEntry) {
  const { label, tone } = wasWithheld(entry)
    ? ({ label: `decision_${entry.decision}`, tone: 'plain' } as const)
    : outcomeOf(entry);
  return (
    <Row {...entry} icon={ICONS[tone]} tone={tone} status={t(label)}>
      <time class="hint" dateTime={entry.time}>
        {clock.format(new Date(entry.time))}
      </time>
    </Row>
  );
}

interface RowProps extends Pick<AuditEntry, 'agent' | 'actionId' | 'target'> {
  icon: IconName;
  tone: string;
  status: string;
  children?: ComponentChildren;
}

function Row({ agent, actionId, target, icon, tone, status, children }: RowProps) {
  return (
    <li class={tone}>
      <Icon name={icon} />
      <div>
        <p>
          <Action actionId={actionId} target={target} limit={40} />
        </p>
        <p class="hint">
          {status} · <AgentName name={agent} />
        </p>
      </div>
      {children}
    </li>
  );
}
