import { useEffect, useRef, useState } from 'preact/hooks';
import type { AuditEntry } from '../../messaging/popup';
import { useBridge } from '../bridge';

/** The whole log crosses each time, and a busy agent ends many actions a second. */
const REST_MS = 1000;

/** The audit log, oldest first, read again as it changes. Nothing until it has been read. */
export function useLog(): AuditEntry[] | undefined {
  const { state, send } = useBridge();
  const [entries, setEntries] = useState<AuditEntry[]>();
  const [failures, setFailures] = useState(0);
  const nextRead = useRef(0);
  const newest = JSON.stringify(state.recent);

  useEffect(() => {
    const timer = setTimeout(
      async () => {
        nextRead.current = Date.now() + REST_MS;
        const { value } = await send('readAudit', null);
        if (value) setEntries(value);
        else setFailures(failures + 1);
      },
      Math.max(nextRead.current - Date.now(), 0),
    );
    return () => clearTimeout(timer);
  }, [newest, failures]);

  return entries;
}
