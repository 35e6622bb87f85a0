import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { bindingRoutes, type RouteOptions } from './routes';

const LOOPBACK = '127.0.0.1';
/** Longer than any client's, so that we never close a connection just as a request is sent on it. */
const KEEP_ALIVE_MS = 15 * 60_000;

export interface BindingServer {
  baseUrl: string;
  close(): Promise<void>;
}

/** Serves `http@0.1` on loopback, the only place where HB §8 allows plain HTTP. Port 0 takes a free one. */
export async function serveBinding(port: number, options: RouteOptions): Promise<BindingServer> {
  const listener = getRequestListener(bindingRoutes(options).fetch, { overrideGlobalObjects: false });
  const server = createServer({ noDelay: true, keepAliveTimeout: KEEP_ALIVE_MS }, listener);
  await once(server.listen(port, LOOPBACK), 'listening');
  return {
    baseUrl: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
