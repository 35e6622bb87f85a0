// The SDK checks each message against several schemas. This compiles them, and must load before it.
import 'zod/compile';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { ensureRelay } from '../home/locate';
import { limits } from '../protocol/limits';
import { Connection } from '../tools/connection';
import { mcpServer } from './server';

/** Clients wait two seconds before they send a signal. */
const FAREWELL_MS = 1500;

/** Serves MCP on standard input and output until the client leaves. The relay goes on for other agents. */
export async function serveMcp(options: { browser?: string | undefined; name?: string | undefined }): Promise<void> {
  const connection = new Connection(options);
  // The transport closes on a larger message, so one that is merely too large for the relay must pass.
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: 4 * limits.bodyBytes });
  const served = serveStdio(() => mcpServer(connection), { transport });
  // The browser has dialled by the first call, which also tells of whatever fails here.
  ensureRelay().catch(() => {});

  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal));
  // A transport that has closed pauses its input.
  const hangUps = [
    ...['end', 'close', 'pause'].map((event) => once(process.stdin, event)),
    once(process.stdout, 'error'),
  ];
  await Promise.race([...signals, ...hangUps]).catch(() => {});
  await Promise.race([Promise.allSettled([served.close(), connection.release()]), sleep(FAREWELL_MS)]);
}
