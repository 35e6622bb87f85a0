import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../i18n';
import { Guard } from './guard';

/** A button that a stray click or key cannot hit. Mount a new one for each request. */
export function GuardedButton({ label, onPress }: { label: string; onPress: () => void }) {
  const button = useRef<HTMLButtonElement>(null);
  const guard = useRef<Guard>(null);
  const [isArmed, setArmed] = useState(false);
  const [wasTooSoon, setTooSoon] = useState(false);

  useLayoutEffect(() => {
    const mounted = new AbortController();
    guard.current = button.current && new Guard(button.current, setArmed, mounted.signal);
    return () => mounted.abort();
  }, []);

  // With `disabled` it would lose the focus each time, and could not tell that it was pressed.
  return (
    <div class="guarded">
      <button
        ref={button}
        type="button"
        class="primary"
        aria-disabled={!isArmed}
        onClick={() => (guard.current?.admits() ? onPress() : setTooSoon(true))}
      >
        {label}
      </button>
      <p role="status">{wasTooSoon && t('tooSoon')}</p>
    </div>
  );
}
