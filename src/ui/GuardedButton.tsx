import { useEffect, useState } from 'preact/hooks';

const GUARD_MS = 700;

/**
 * Stays disabled until it has been in view for a moment without any press, so that a click or key meant
 * for what was there before cannot land on it. Mount a new one for each request.
 */
export function GuardedButton({ label, onPress }: { label: string; onPress: () => void }) {
  const [isArmed, setArmed] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const wait = () => {
      clearTimeout(timer);
      setArmed(false);
      timer = setTimeout(() => {
        timer = undefined;
        setArmed(true);
      }, GUARD_MS);
    };
    const waitLonger = () => timer !== undefined && wait();
    document.addEventListener('visibilitychange', wait, options);
    document.addEventListener('pointerdown', waitLonger, options);
    document.addEventListener('keydown', ({ key }) => (key === 'Enter' || key === ' ') && waitLonger(), options);
    wait();
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, []);

  return (
    <button type="button" class="primary" disabled={!isArmed} onClick={onPress}>
      {label}
    </button>
  );
}
