import { Agent, type IncomingMessage, request as plainRequest } from 'node:http';
import { NotSentError, type Transport } from '../binding/transport';

/** Node's own drops a connection after five idle seconds, which is less than an agent thinks. */
const plainAgent = new Agent({ keepAlive: true });

/** Node's `fetch` is slow to load and to run, and ends a body that is silent for five minutes. */
export const nodeTransport: Transport = async ({ url, body, signal, ...options }) => {
  const isSecure = url.startsWith('https:');
  const request = isSecure ? (await import('node:https')).request : plainRequest;
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { ...options, agent: isSecure ? undefined : plainAgent }, (incoming) => {
      const { statusCode: status = 0, statusMessage: statusText = '' } = incoming;
      resolve({ status, statusText, read: (onText) => read(incoming, onText) });
    });
    const abort = () => outgoing.destroy(new Error('The request was given up.'));
    signal?.addEventListener('abort', abort);
    outgoing.on('close', () => signal?.removeEventListener('abort', abort));
    outgoing.on('error', (error: NodeJS.ErrnoException) => {
      reject(isUnconnected(error) ? new NotSentError(error.code ?? error.message, { cause: error }) : error);
    });
    outgoing.end(body);
  });
};

/** A name with several addresses fails with one error for each. */
function isUnconnected(error: NodeJS.ErrnoException): boolean {
  if (error instanceof AggregateError) return error.errors.every(isUnconnected);
  return error.syscall === 'connect' || error.syscall === 'getaddrinfo';
}

function read(incoming: IncomingMessage, onText: (text: string) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    if (incoming.destroyed) reject(new Error('The answer broke off.'));
    incoming.setEncoding('utf8').on('end', resolve).on('error', reject);
    incoming.on('data', (text: string) => {
      try {
        onText(text);
      } catch (error) {
        incoming.destroy(error as Error);
      }
    });
  });
}
