import type { IncomingMessage } from 'node:http';
import { Refusal } from './refusal';

const LOOPBACK_NAMES = ['127.0.0.1', 'localhost'];
const EXTENSION_ORIGIN = /^(?:chrome|moz)-extension:\/\/[\w-]+$/;
const BEARER = /^Bearer +(.+)$/i;

export interface Caller {
  /** Empty if there is none. */
  token: string;
  isExtension: boolean;
}

/** Who is calling, unless it is a web page. Each of `hosts` is a further name of ours, with or without a port. */
export function callerOf({ headers, socket }: IncomingMessage, hosts: readonly string[]): Caller {
  const { origin, authorization = '' } = headers;
  const host = (headers.host ?? '').toLowerCase().replace(/(?<!:\d+)$/, ':80');
  const isOurs = (name: string) => host === name || host === `${name}:${socket.localPort}`;
  // A page that rebinds its own name to loopback still sends that name.
  if (!LOOPBACK_NAMES.some(isOurs) && !hosts.some(isOurs)) {
    const remedy = 'or a name given to "uiap-bridge serve --allow-host"';
    throw new Refusal(403, 'permission_denied', `Host: expected 127.0.0.1:${socket.localPort}, ${remedy}`);
  }
  if (origin !== undefined && !EXTENSION_ORIGIN.test(origin)) {
    throw new Refusal(403, 'permission_denied', 'Origin: web pages may not call this server');
  }
  return { token: BEARER.exec(authorization)?.[1] ?? '', isExtension: origin !== undefined };
}

/** What the caller's token opens, or a refusal. */
export function admit<T extends { acceptsExtensions: boolean }>(caller: Caller, opened: T | undefined): T {
  if (!opened) throw new Refusal(401, 'permission_denied', 'Authorization: expected "Bearer" and a valid token');
  if (caller.isExtension && !opened.acceptsExtensions) {
    throw new Refusal(403, 'permission_denied', 'Origin: an extension may not use this token');
  }
  return opened;
}
