import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { text } from 'node:stream/consumers';

interface Origins {
  /** The shared tab's own site. */
  home: string;
  /** Another site, which is allowed. */
  allowed: string;
  /** A site that is not allowed. */
  foreign: string;
}

type Reply = string | { content?: string; status?: number; headers?: Record<string, string> };
type Visit = Origins & { request: IncomingMessage; body: string; report(what: unknown): void };

/** By path. HTML without a doctype is wrapped in a document that has `report` and `done`. */
export type Pages = Record<string, Reply | ((visit: Visit) => Reply | Promise<Reply>)>;

export interface Site extends Origins {
  /** Replaces the pages, and forgets what the old ones reported or still will. */
  serve(pages: Pages): void;
  /** What the pages reported, in the order in which it happened. */
  reports(): unknown[];
  close(): void;
}

/** An expression for a page. Our hooks put a proxy in place of `setTimeout`, and the source of a proxy has no name. */
export const IS_HOOKED = `!String(setTimeout).includes('setTimeout')`;

const MEDIA_TYPES: Record<string, string> = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
};

/** `report(x)` tells the test that x happened. `done(x)` also shows it, as an app would. */
const reporter = (path: string) => `{
  const send = fetch.bind(window);
  let order = 0;
  window.report = (what) => {
    const body = JSON.stringify({ what, time: Date.now(), order: order++ });
    send('${path}', { method: 'POST', keepalive: true, body });
  };
  window.done = (what) => {
    report(what);
    document.body.append(Object.assign(document.createElement('p'), { textContent: 'Done: ' + what }));
  };
}`;

/** Serves a test's pages on loopback, under three origins, and records what they say really happened. */
export async function startSite(): Promise<Site> {
  let scene = newScene({});

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pages, reports, reportPath } = scene;
    const { pathname } = new URL(request.url ?? '/', origins.home);
    const body = await text(request);
    if (pathname === reportPath) {
      reports.push(JSON.parse(body));
      return void response.end();
    }
    const page = pathname === '/report.js' ? reporter(reportPath) : (pages[pathname] ?? { status: 404 });
    const report = (what: unknown) => reports.push({ what, time: Date.now(), order: Number.MAX_SAFE_INTEGER });
    send(response, pathname, typeof page === 'function' ? await page({ ...origins, request, body, report }) : page);
  }

  const listen = (host: string) =>
    createServer((request, response) => {
      handle(request, response).catch((error) => response.writeHead(500).end(String(error)));
    }).listen(0, host);
  // macOS has only one IPv4 loopback address.
  const foreignHost = process.platform === 'darwin' ? '[::1]' : '127.0.0.2';
  const servers = [listen('127.0.0.1'), listen(foreignHost.replace(/[[\]]/g, ''))];
  const [port, foreignPort] = await Promise.all(servers.map(portOf));
  const origins: Origins = {
    home: `http://127.0.0.1:${port}`,
    allowed: `http://localhost:${port}`,
    foreign: `http://${foreignHost}:${foreignPort}`,
  };

  return {
    ...origins,
    serve(pages) {
      scene = newScene(pages);
    },
    reports: () => scene.reports.toSorted((a, b) => a.time - b.time || a.order - b.order).map(({ what }) => what),
    close() {
      for (const server of servers) server.close().closeAllConnections();
    },
  };
}

function newScene(pages: Pages) {
  const reports: { what: unknown; time: number; order: number }[] = [];
  return { pages, reports, reportPath: `/report/${randomUUID()}` };
}

function send(response: ServerResponse, path: string, reply: Reply): void {
  const { content = '', status = 200, headers } = typeof reply === 'string' ? { content: reply } : reply;
  const mediaType = MEDIA_TYPES[extname(path)] ?? 'text/html';
  const isWhole = mediaType !== 'text/html' || /^\s*<!doctype/i.test(content);
  const head = '<!doctype html><html lang="en"><title>Test</title><script src="/report.js"></script><body>';
  response.writeHead(status, {
    'content-type': `${mediaType}; charset=utf-8`,
    'cache-control': 'no-store',
    ...headers,
  });
  response.end(isWhole ? content : head + content);
}

async function portOf(server: Server): Promise<number> {
  await once(server, 'listening');
  return (server.address() as AddressInfo).port;
}
