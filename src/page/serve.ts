import { type BackgroundToFrame, DISMISSAL, type FrameToBackground } from '../messaging/frame';
import { FrameServer } from './frame-server';
import type { Privileges } from './page';

interface Port {
  postMessage(message: FrameToBackground): void;
  disconnect(): void;
  onMessage: { addListener(listener: (message: unknown) => void): void };
  onDisconnect: { addListener(listener: () => void): void };
}

/** Outlives one injection of the content script, which comes again after a restart or from the back/forward cache. */
const shared = globalThis as { reconnectFrame?: (shown: Document) => boolean };

/** Connects this document to the background, and keeps it so until it is dismissed. */
export function serveFrame(connect: (documentId: string) => Port, privileges: Privileges): void {
  if (shared.reconnectFrame?.(document)) return;
  const served = document;
  let server: FrameServer | undefined;
  let port: Port | undefined;

  function hangUp(): void {
    server?.disconnect();
    port?.disconnect();
    port = undefined;
  }

  function leave(): void {
    server?.close();
    server = undefined;
    hangUp();
  }

  function reconnect(): void {
    if (port) return;
    server ??= new FrameServer(privileges);
    const own = connect(server.documentId);
    port = own;
    own.onMessage.addListener((message) => {
      if (message === DISMISSAL) leave();
      else void server?.handle(message as BackgroundToFrame);
    });
    own.onDisconnect.addListener(() => {
      if (port !== own) return;
      port = undefined;
      server?.disconnect();
    });
    server.connect((message) => port?.postMessage(message));
  }

  shared.reconnectFrame = (shown) => {
    // In Firefox, a frame's first page takes over the window of the blank one before it, and needs a fresh start.
    if (shown === served) reconnect();
    else leave();
    return shown === served;
  };
  // A cached page would keep its port in Firefox, and lose it unnoticed in Chrome.
  addEventListener('pagehide', ({ isTrusted }) => isTrusted && hangUp());
  reconnect();
}
