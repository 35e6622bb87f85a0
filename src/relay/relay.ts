import { randomBytes } from 'node:crypto';
import { type BindingServer, serveBinding } from '../binding/server/serve';
import { Author } from '../protocol/envelope';
import { defaults, limits } from '../protocol/limits';
import { LinkEndpoint } from './link-endpoint';
import { SessionLogs } from './session-logs';

export interface RelayOptions {
  /** 0 takes a free one. */
  port: number;
  token?: string;
  linkToken?: string;
  heartbeatMs?: number;
}

export interface Relay extends BindingServer {
  /** For agents. */
  token: string;
  /** For the extension. */
  linkToken: string;
  /** Resolves when the extension first reports a shared tab. */
  shared: Promise<void>;
}

const newToken = () => randomBytes(32).toString('hex');

/** Passes agents' requests to the extension, and its answers and events back. It holds no policy. */
export async function startRelay(options: RelayOptions): Promise<Relay> {
  const { port, token = newToken(), linkToken = newToken(), heartbeatMs = defaults.heartbeatMs } = options;
  const author = new Author({ role: 'bridge', id: 'uiap-bridge-relay' });
  const logs = new SessionLogs();
  const link = new LinkEndpoint(linkToken, author, logs, heartbeatMs);
  const server = await serveBinding(port, {
    author,
    heartbeatMs,
    endpoints: [
      link,
      {
        token,
        acceptsExtensions: false,
        maxBodyBytes: limits.bodyBytes,
        maxNesting: limits.nesting,
        answer: (message, sessionId) => link.forward(message, sessionId),
        events: (sessionId) => logs.of(sessionId),
      },
    ],
  });
  return { ...server, token, linkToken, shared: link.shared };
}
