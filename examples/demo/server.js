import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';

/** Serves the demo on a free loopback port. Every path that is no file is a route of the app. */
export async function serveDemo() {
  const root = `${import.meta.dirname}/public`;
  const sdk = fileURLToPath(import.meta.resolve('uiap-bridge/sdk'));
  const app = new Hono()
    .get('/sdk.js', serveStatic({ path: sdk }))
    .use(serveStatic({ root }))
    .use(serveStatic({ root, path: 'index.html' }));
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false });
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/videos/new`, close: () => void server.close() };
}
