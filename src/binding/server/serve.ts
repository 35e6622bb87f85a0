import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { pacePipelining } from './pipelining';
import { bindingRoutes, type RouteOptions } from './routes';

const LOOPBACK = '127.0.0.1';
/** Longer than any client's, so that we never close a connection just as a request is sent on it. */
const KEEP_ALIVE_MS = 15 * 60_000;
/** A body that stalls gives its room back after this long. */
const REQUEST_TIMEOUT_MS = 30_000;
const MAX_CONNECTIONS = 8192;

export interface BindingServer {
  baseUrl: string;
  port: number;
  close(): Promise<void>;
}

/** Serves `http@0.1` on loopback, the only place where HB §8 allows plain HTTP. Port 0 takes a free one. */
export async function serveBinding(port: number, options: RouteOptions): Promise<BindingServer> {
  const listener = getRequestListener(bindingRoutes(options).fetch, { overrideGlobalObjects: false });
  const timeouts = { keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: REQUEST_TIMEOUT_MS };
  const server = createServer({ noDelay: true, ...timeouts }, listener);
  server.on('request', pacePipelining);
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen({ port, host: LOOPBACK, backlog: MAX_CONNECTIONS }), 'listening');
  const address = server.address() as AddressInfo;
  return {
    baseUrl: `http://${LOOPBACK}:${address.port}`,
    port: address.port,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
