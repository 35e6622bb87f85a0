import {
  type BackgroundToFrame,
  DISMISSAL,
  FRAME_PORT,
  type FrameToBackground,
  ROUSING_PORT,
} from '../messaging/frame';
import { FrameServer } from './frame-server';
import type { Privileges } from './page';

interface Port {
  postMessage(message: FrameToBackground): void;
  disconnect(): void;
  onMessage: { addListener(listener: (message: unknown) => void): void };
  onDisconnect: { addListener(listener: () => void): void };
}

/** A background that is still closing misses the first call. */
const ROUSING_PAUSES_MS = [50, 500, 2000];

/** Outlives one injection of the content script, which comes again after a restart or from the back/forward cache. */
const shared = globalThis as { reconnectFrame?: (shown: Document) => boolean };

/** Connects this document to the background, and keeps it so until it is dismissed. */
export function serveFrame(connect: (name: string) => Port, privileges: Privileges): void {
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

  /** The background may have been ended, and its alarm would take half a minute. It enters this frame when it starts. */
  async function rouseBackground(): Promise<void> {
    for (const pauseMs of ROUSING_PAUSES_MS) {
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
      if (port || !server || privileges.isOrphaned()) return;
      connect(ROUSING_PORT).disconnect();
    }
  }

  function reconnect(): void {
    if (port) return;
    server ??= new FrameServer(privileges);
    const own = connect(FRAME_PORT + server.documentId);
    port = own;
    own.onMessage.addListener((message) => {
      if (message === DISMISSAL) leave();
      else void server?.handle(message as BackgroundToFrame);
    });
    own.onDisconnect.addListener(() => {
      if (port !== own) return;
      port = undefined;
      server?.disconnect();
      if (window === top) void rouseBackground();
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
