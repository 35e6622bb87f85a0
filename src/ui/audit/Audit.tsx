import { useMemo, useState } from 'preact/hooks';
import type { AuditEntry } from '../../messaging/popup';
import { useBridge, useCommand } from '../bridge';
import { t } from '../i18n';
import { announce } from '../parts/Announcer';
import { Button } from '../parts/Button';
import { Notice, Refused } from '../parts/Notice';
import { Question } from '../parts/Question';
import { AuditTable } from './AuditTable';
import { jsonLines } from './export';
import { searchIn } from './search';
import { useLog } from './use-log';

const PAGE_SIZE = 50;

function download(entries: AuditEntry[]): void {
  const href = URL.createObjectURL(new Blob([jsonLines(entries)], { type: 'application/jsonl' }));
  const name = `uiap-bridge-audit-${new Date().toISOString().slice(0, 10)}.jsonl`;
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

export function Audit() {
  const isUnreadable = useBridge().state.unreadable.includes('audit');
  const [send, refusal] = useCommand();
  const entries = useLog();
  const [query, setQuery] = useState('');
  const [isAsking, setAsking] = useState(false);
  const search = useMemo(() => searchIn(entries ?? [], t), [entries]);
  const found = useMemo(() => search(query), [search, query]);
  const isEmpty = !entries?.length;

  async function save(): Promise<void> {
    const { value } = await send('readAudit', null);
    if (value) download(value);
  }

  async function clear(): Promise<void> {
    if (!(await send('clearAudit', null)).refusal) announce(t('auditCleared'));
  }

  return (
    <div class="stack loose">
      {isUnreadable && (
        <Notice tone="warning">
          <p>{t('unreadableAudit')}</p>
        </Notice>
      )}
      <div class="spread">
        <input
          type="search"
          aria-label={t('auditSearch')}
          placeholder={t('auditSearch')}
          value={query}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
        <Button icon="download" disabled={isEmpty} onPress={save}>
          {t('auditExport')}
        </Button>
        <Button kind="danger" disabled={isEmpty && !isUnreadable} onPress={() => setAsking(true)}>
          {t('auditClear')}
        </Button>
      </div>
      <Refused refusal={refusal} />
      {entries && <Pages query={query} found={found} none={t(isEmpty ? 'auditEmpty' : 'auditNoMatch')} />}
      {isAsking && (
        <Question
          title={t('auditClearQuestion')}
          text={t('auditClearText')}
          yes={t('auditClearYes')}
          onYes={clear}
          onClose={() => setAsking(false)}
        />
      )}
    </div>
  );
}

function Pages({ query, found, none }: { query: string; found: AuditEntry[]; none: string }) {
  const [chosen, choose] = useState({ query, page: 0 });
  const last = Math.max(Math.ceil(found.length / PAGE_SIZE) - 1, 0);
  const page = chosen.query === query ? Math.min(chosen.page, last) : 0;
  const start = page * PAGE_SIZE;
  const shown = found.slice(start, start + PAGE_SIZE);
  const turn = (by: number) => choose({ query, page: Math.max(Math.min(page + by, last), 0) });
  return (
    <>
      <div class={shown.length > 0 ? 'pager' : 'panel padded'}>
        <p role="status" class="muted">
          {shown.length > 0 ? t('auditRange', start + 1, start + shown.length, found.length) : none}
        </p>
        {last > 0 && (
          <>
            <Button icon="previous" label={t('auditNewer')} disabled={page === 0} onPress={() => turn(-1)} />
            <Button icon="next" label={t('auditOlder')} disabled={page === last} onPress={() => turn(1)} />
          </>
        )}
      </div>
      {shown.length > 0 && <AuditTable entries={shown} />}
    </>
  );
}
