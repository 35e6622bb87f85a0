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

/** Until the other side hangs up, or the returned function is called. Firefox keeps a port for as long as it has listeners. */
export function listen(port: Runtime.Port, onMessage: (message: unknown) => void, onHangUp: () => void): () => void {
  function stop(): void {
    port.onMessage.removeListener(onMessage);
    port.onDisconnect.removeListener(hearHangUp);
  }
  function hearHangUp(): void {
    stop();
    onHangUp();
  }
  port.onMessage.addListener(onMessage);
  port.onDisconnect.addListener(hearHangUp);
  return stop;
}

/** Keeps what a port says until the returned function is called. That gives nothing if it has hung up meanwhile. */
export function hold(port: Runtime.Port): () => unknown[] | undefined {
  let said: unknown[] | undefined = [];
  const stop = listen(
    port,
    (message) => said?.push(message),
    () => {
      said = undefined;
    },
  );
  return () => {
    stop();
    return said;
  };
}
