import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export const MISHAPS = [
  'POST dropped',
  'POST delayed',
  'POST doubled',
  'POST cut, then delivered',
  'answer dropped',
  'stream dropped',
  'stream delayed',
  'stream doubled',
] as const;
type Mishap = (typeof MISHAPS)[number];

/** Only what belongs to an action meets a mishap. */
const OF_AN_ACTION = /"type":"action\./;

/** Stands before the relay on loopback, and passes everything on but what it is told to mishandle. */
export class FaultyProxy {
  readonly #server = createServer({ noDelay: true, keepAliveTimeout: 0 }, (incoming, outgoing) => {
    this.#pass(incoming, outgoing).catch(() => outgoing.destroy());
  });
  readonly #streams = new Set<ServerResponse>();
  #next: { mishap: Mishap; ms: number; onOver(): void } | undefined;
  address = '';

  constructor(private readonly relayPort: number) {}

  async listen(host: string, port: number): Promise<this> {
    await once(this.#server.listen(port, host.replace(/[[\]]/g, '')), 'listening');
    this.address = `${host}:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  /** Resolves when it has happened, and is over. `ms` is how long anything is held back. */
  cause(mishap: Mishap, ms: number): Promise<void> {
    return new Promise((onOver) => {
      this.#next = { mishap, ms, onOver };
    });
  }

  /** Resolves when the event streams that are open now have ended. */
  async streamsEnded(): Promise<void> {
    await Promise.all([...this.#streams].map((stream) => once(stream, 'close')));
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  #take(isStream: boolean, text: string) {
    const next = this.#next;
    if (next?.mishap.startsWith('stream') !== isStream || !OF_AN_ACTION.test(text)) return undefined;
    this.#next = undefined;
    return next;
  }

  #forward({ method, url: path, headers }: IncomingMessage, body: Buffer): Promise<IncomingMessage> {
    const { relayPort: port } = this;
    const options = { host: '127.0.0.1', port, method, path, headers: { ...headers, host: `127.0.0.1:${port}` } };
    return new Promise((resolve, reject) => request(options, resolve).on('error', reject).end(body));
  }

  async #pass(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const body = await buffer(incoming);
    const { mishap, ms, onOver } = this.#take(false, body.toString()) ?? {};
    try {
      if (mishap === 'POST dropped' || mishap === 'POST cut, then delivered') outgoing.destroy();
      if (mishap === 'POST dropped') return;
      if (mishap === 'POST delayed' || mishap === 'POST cut, then delivered') await sleep(ms);
      const answer = await this.#forward(incoming, body);
      if (mishap === 'answer dropped') outgoing.destroy();
      outgoing.writeHead(answer.statusCode ?? 502, answer.headers);
      if (answer.headers['content-type'] === 'text/event-stream') return await this.#stream(answer, outgoing);
      outgoing.end(await buffer(answer));
      if (mishap !== 'POST doubled') return;
      await sleep(ms);
      (await this.#forward(incoming, body)).resume();
    } finally {
      onOver?.();
    }
  }

  async #stream(answer: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    if (outgoing.destroyed) return void answer.destroy();
    this.#streams.add(outgoing);
    outgoing.on('close', () => {
      this.#streams.delete(outgoing);
      answer.destroy();
    });
    let unfinished = '';
    for await (const chunk of answer.setEncoding('utf8')) {
      const parts = (unfinished + chunk).split('\n\n');
      unfinished = parts.pop() ?? '';
      const frames = parts.map((frame) => `${frame}\n\n`).join('');
      const { mishap, ms, onOver } = this.#take(true, frames) ?? {};
      if (mishap === 'stream delayed') await sleep(ms);
      if (mishap === 'stream dropped') outgoing.destroy();
      else outgoing.write(mishap === 'stream doubled' ? frames + frames : frames);
      onOver?.();
    }
    outgoing.end();
  }
}
