import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';

const POLL_MS = 1000;

/** Whether the extension's button is on the toolbar. Not every browser has an event for that. */
export function usePinned(): boolean {
  const [isPinned, setPinned] = useState(false);
  useEffect(() => {
    const check = async () => setPinned(Boolean((await browser.action.getUserSettings()).isOnToolbar));
    const timer = setInterval(check, POLL_MS);
    void check();
    return () => clearInterval(timer);
  }, []);
  return isPinned;
}
