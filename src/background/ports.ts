import type { Runtime } from 'webextension-polyfill';

/** False if the port has closed. */
export function post(port: Runtime.Port, message: unknown): boolean {
  try {
    port.postMessage(message);
    return true;
  } catch {
    return false;
  }
}
