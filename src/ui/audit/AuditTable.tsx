import type { AuditEntry } from '../../messaging/popup';
import { Action } from '../activity/Action';
import { outcomeOf } from '../activity/describe';
import { t } from '../i18n';
import { AgentName, ControllerName, Origin, Quoted } from '../parts/Quoted';

const COLUMNS = ['time', 'agent', 'site', 'action', 'decision', 'outcome'] as const;
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });

export function AuditTable({ entries }: { entries: AuditEntry[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: in a narrow window it scrolls, by keyboard too.
    <section class="panel audit" tabIndex={0} aria-label={t('auditEntries')}>
      <table>
        <thead>
          <tr>
            {COLUMNS.map((column) => (
              <th key={column} scope="col" class={`column-${column}`}>
                {t(`column_${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {entries.map((entry, index) => (
            <Row key={index} entry={entry} />
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Row({ entry }: { entry: AuditEntry }) {
  const { time, agent, controller, site, actionId, target, decision, errorCode } = entry;
  const { label, tone } = outcomeOf(entry);
  return (
    <tr>
      <td>
        <time dateTime={time}>{clock.format(new Date(time))}</time>
        <p class="hint">{calendar.format(new Date(time))}</p>
      </td>
      <td>
        <AgentName name={agent} />
        <p class="hint">
          <ControllerName name={controller} />
        </p>
      </td>
      <td>
        <Origin origin={site} />
      </td>
      <td>
        <Action actionId={actionId} target={target} limit={80} />
        {target?.row && (
          <p class="hint">
            {t('within')} <Quoted text={target.row} limit={120} />
          </p>
        )}
      </td>
      <td class={decision === 'not_needed' ? 'muted' : undefined}>{t(`decision_${decision}`)}</td>
      <td>
        <span class={`badge ${tone}`}>{t(label)}</span>
        {errorCode && <p class="hint">{errorCode}</p>}
      </td>
    </tr>
  );
}
