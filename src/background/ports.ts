import type { Runtime } from 'webextension-polyfill';

export function post(port: Runtime.Port, message: unknown): void {
  try {
    port.postMessage(message);
  } catch {
    // The port has closed, and its disconnect event is on the way.
  }
}
