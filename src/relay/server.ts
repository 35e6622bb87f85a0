import type { Endpoint, SideRoute } from '../binding/server/endpoint';
import { Secret } from '../binding/server/secret';
import { type BindingServer, serveBinding } from '../binding/server/serve';
import { IDENTITY_HEADER, IDENTITY_PATH, identityProof } from '../home/identity';
import { packageVersion } from '../home/package-files';
import { Author } from '../protocol/envelope';
import { agentsDoor } from './agents-door';
import { relayLimits } from './limits';
import { type RelayStatus, STATUS_PATH } from './status';
import { Switchboard } from './switchboard';

export interface ServerOptions {
  /** 0 takes a free one. */
  port: number;
  /** For agents. */
  token: string;
  /** What the relay proves itself with to its user's commands. */
  ownerToken: string;
  linkOf(token: Secret): Endpoint | undefined;
  sideRoutes?: readonly SideRoute[];
  hosts?(): readonly string[];
}

export interface RelayServer extends BindingServer {
  /** Agents with the old token are shut out at once. */
  changeToken(token: string): void;
}

export function newSwitchboard(heartbeatMs?: number): Switchboard {
  return new Switchboard(new Author({ role: 'bridge', id: 'uiap-bridge-relay' }), heartbeatMs);
}

/** Puts a switchboard on a loopback port. */
export async function serveSwitchboard(switchboard: Switchboard, options: ServerOptions): Promise<RelayServer> {
  const version = packageVersion();
  let agents = agentsDoor(options.token, switchboard);

  const status: SideRoute = {
    method: 'GET',
    path: STATUS_PATH,
    acceptsExtensions: false,
    accepts: (token) => token.equals(agents.secret),
    async reply() {
      const browsers = await Promise.all(switchboard.browsers.map((browser) => browser.status()));
      return { json: { version, pid: process.pid, browsers } satisfies RelayStatus };
    },
  };
  const identity: SideRoute = {
    method: 'GET',
    path: IDENTITY_PATH,
    acceptsExtensions: false,
    accepts: () => true,
    reply: ({ query: { challenge = '' }, port }) => ({
      headers: { [IDENTITY_HEADER]: identityProof(options.ownerToken, challenge, port) },
      json: {},
    }),
  };

  const server = await serveBinding(options.port, {
    author: switchboard.author,
    heartbeatMs: switchboard.heartbeatMs,
    maxUnreadBytes: relayLimits.unreadAnswerBytes,
    hosts: options.hosts,
    sideRoutes: [status, identity, ...(options.sideRoutes ?? [])],
    endpointOf: (token) => (token.equals(agents.secret) ? agents : options.linkOf(token)),
  });

  return {
    ...server,
    changeToken(token) {
      if (agents.secret.equals(new Secret(token))) return;
      agents.withdraw();
      agents = agentsDoor(token, switchboard);
    },
    close() {
      // The sockets go first: a stream that ended in good order would tell an agent that its session is over.
      const closed = server.close();
      switchboard.close();
      return closed;
    },
  };
}
