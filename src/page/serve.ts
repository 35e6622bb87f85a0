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
const shared = globalThis as { reconnectFrame?: () => void };

/** Connects this document to the background, and keeps it so until it is dismissed. */
export function serveFrame(connect: (documentId: string) => Port, privileges: Privileges): void {
  if (shared.reconnectFrame) {
    shared.reconnectFrame();
    return;
  }
  let server: FrameServer | undefined;
  let port: Port | undefined;

  function hangUp(): void {
    server?.disconnect();
    port?.disconnect();
    port = undefined;
  }

  shared.reconnectFrame = () => {
    if (port) return;
    server ??= new FrameServer(privileges);
    const own = connect(server.documentId);
    port = own;
    own.onMessage.addListener((message) => {
      if (message !== DISMISSAL) return void server?.handle(message as BackgroundToFrame);
      server?.close();
      server = undefined;
      hangUp();
    });
    own.onDisconnect.addListener(() => {
      if (port !== own) return;
      port = undefined;
      server?.disconnect();
    });
    server.connect((message) => port?.postMessage(message));
  };
  // A cached page would keep its port in Firefox, and lose it unnoticed in Chrome.
  addEventListener('pagehide', ({ isTrusted }) => isTrusted && hangUp());
  shared.reconnectFrame();
}
