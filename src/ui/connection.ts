import type { BackgroundToPopup, PopupToBackground } from '../messaging/popup';

/** The part of `runtime.Port` that the popup needs. */
export interface Port {
  postMessage(message: PopupToBackground): void;
  onMessage: { addListener(listener: (message: unknown) => void): void };
  onDisconnect: { addListener(listener: () => void): void };
}

export type Send = (message: PopupToBackground) => void;

const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 2000;

/** Follows the background through its restarts. While it is away, the state is unknown rather than the last one. */
export function followBackground(connect: () => Port, onState: (state: BackgroundToPopup | undefined) => void): Send {
  let port: Port | undefined;
  let retryMs = FIRST_RETRY_MS;

  function open(): void {
    try {
      port = connect();
    } catch {
      lose();
      return;
    }
    port.onMessage.addListener((state) => {
      retryMs = FIRST_RETRY_MS;
      onState(state as BackgroundToPopup);
    });
    port.onDisconnect.addListener(lose);
  }

  function lose(): void {
    port = undefined;
    onState(undefined);
    setTimeout(open, retryMs);
    retryMs = Math.min(retryMs * 2, SLOWEST_RETRY_MS);
  }

  open();
  // Nothing is kept for later: an answer is meant only for the background that asked.
  return (message) => port?.postMessage(message);
}
