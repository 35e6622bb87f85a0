import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Endpoint } from './endpoint';
import { Refusal } from './refusal';

const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost)(?::(\d+))?$/i;
const EXTENSION_ORIGIN = /^(?:chrome|moz)-extension:\/\/[\w-]+$/;
const BEARER = /^Bearer +(\S+)$/i;

// Digests have one length, so that comparing them tells nothing of the token's.
const digestOf = (token: string) => hash('sha256', token, 'buffer');

/** Returns the check that gives a request its endpoint, or throws a refusal. */
export function gatekeeper(endpoints: readonly Endpoint[]): (request: IncomingMessage) => Endpoint {
  const known = endpoints.map((endpoint) => ({ endpoint, digest: digestOf(endpoint.token) }));

  return ({ headers: { host = '', origin, authorization = '' }, socket }) => {
    // A page that rebinds its own name to loopback still sends that name.
    const loopback = LOOPBACK_HOST.exec(host);
    if (!loopback || Number(loopback[1] ?? 80) !== socket.localPort) {
      throw new Refusal(403, 'permission_denied', `Host: expected 127.0.0.1:${socket.localPort}`);
    }
    if (origin !== undefined && !EXTENSION_ORIGIN.test(origin)) {
      throw new Refusal(403, 'permission_denied', 'Origin: web pages may not call this server');
    }
    const offered = digestOf(BEARER.exec(authorization)?.[1] ?? '');
    const endpoint = known.find(({ digest }) => timingSafeEqual(digest, offered))?.endpoint;
    if (!endpoint) {
      throw new Refusal(401, 'permission_denied', 'Authorization: expected "Bearer" and a valid token');
    }
    if (origin !== undefined && !endpoint.acceptsExtensions) {
      throw new Refusal(403, 'permission_denied', 'Origin: an extension may not use this token');
    }
    return endpoint;
  };
}
