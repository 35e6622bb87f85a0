// The two kinds of controller, each with the agent that works through it.
import { EventLog } from '../../src/binding/server/event-log';
import { ConnectionError, connect } from '../../src/client';
import type { ActionResult } from '../../src/protocol/action';
import { Author, type Envelope } from '../../src/protocol/envelope';
import { Fault } from '../../src/protocol/fault';
import { Switchboard } from '../../src/relay/switchboard';
import type { Fate } from './fate';
import { HEARTBEAT_MS, Network, type Server } from './network';

/** What an agent ends up knowing. Without a result, `lost` says why. */
export type Knowledge = Pick<ActionResult, 'sideEffectState'> & { result?: ActionResult; lost?: string };

export interface Side {
  /** The extension's way to it. */
  link: Network;
  /** The agent's. */
  agents?: Network;
  /** The events that reached the agent, each with its cursor where there is one. */
  heard: { event: Envelope; cursor?: string }[];
  ready(): Promise<void>;
  act(action: object, signal: AbortSignal): Promise<Knowledge>;
  kill(downMs: number): void;
}

const author = new Author({ role: 'bridge', id: 'server' });
const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** The real relay and the real client. */
export function relaySide(fate: Fate): Side {
  let up: { link: Server; agents: Server } | undefined;
  const start = () => {
    const switchboard = new Switchboard(author, HEARTBEAT_MS);
    const { endpoint } = switchboard.add({ name: 'Browser' });
    up = { link: { isAlive: true, endpoint }, agents: { isAlive: true, endpoint: switchboard } };
  };
  const heard: Side['heard'] = [];
  const hear = (text: string) => {
    for (const [, cursor, json = ''] of text.matchAll(/^id: (.*)\ndata: (.*)$/gm))
      heard.push({ event: JSON.parse(json), cursor });
  };
  const link = new Network('link', fate, () => up?.link);
  const agents = new Network('agent', fate, () => up?.agents, hear);
  let client: Awaited<ReturnType<typeof connect>>;
  start();
  return {
    link,
    agents,
    heard,
    async ready() {
      const transport = agents.transportFor({ isAlive: true });
      while (!client) client = await connect({ baseUrl: '127.0.0.1:1', token: 't', transport }).catch(() => client);
    },
    act: (action, signal) =>
      client.act(action as never, { signal }).then(
        (result) => ({ result, sideEffectState: result.sideEffectState }),
        (error) => {
          if (error instanceof ConnectionError) return { sideEffectState: error.outcome, lost: error.message };
          if (error instanceof Fault || error === signal.reason) return { sideEffectState: 'none' };
          throw error;
        },
      ),
    kill(downMs) {
      if (!up) return;
      up.link.isAlive = up.agents.isAlive = false;
      up = undefined;
      link.notice();
      agents.notice();
      setTimeout(start, downMs);
    },
  };
}

/** Someone else's server, which knows nothing of `x.link`. It sends an unanswered request again under the same id. */
export function plainSide(fate: Fate): Side {
  let session: { id: string; requests: EventLog } | undefined;
  let up: Server | undefined;
  const heard: Side['heard'] = [];
  const offered = new Map<string, EventLog>();
  const taken = new Map<string, Envelope>();
  const endpoint: Server['endpoint'] = {
    answer(message, sessionId) {
      if (sessionId === undefined) {
        const id = `plain-${message.id}`;
        if (!offered.has(id)) offered.set(id, new EventLog());
        return author.response(message, 'session.initialized', { sessionId: id, heartbeatMs: HEARTBEAT_MS });
      }
      if (!offered.has(sessionId)) throw new Fault('unknown_session', '');
      if (message.type === 'session.resume') return author.response(message, 'session.resumed', {});
      if (message.kind === 'event' && !taken.has(message.id)) heard.push({ event: message });
      if (!taken.has(message.correlationId ?? message.id)) taken.set(message.correlationId ?? message.id, message);
      return author.response(message, 'x.ack', {});
    },
    events(id) {
      const requests = offered.get(id);
      if (requests && id !== session?.id) session = { id, requests };
      return requests;
    },
  };
  const start = () => {
    up = { isAlive: true, endpoint };
  };
  const link = new Network('link', fate, () => up);
  start();

  async function ready(): Promise<void> {
    while (!session) await sleep(200);
  }

  async function act(action: object): Promise<Knowledge> {
    await ready();
    const own = session;
    const request = author.request('action.request', action, own?.id);
    let sent = 0;
    for (let waitedMs = 0, stepMs = 10; session === own; waitedMs += stepMs, stepMs = Math.min(2 * stepMs, 5000)) {
      const answer = taken.get(request.id);
      // The log takes an envelope id once, so the copy differs in a way that JSON drops.
      if (!answer && waitedMs >= sent * 20_000)
        own?.requests.append({ ...request, id: `${++sent}${request.id}`, toJSON: () => request } as Envelope);
      if (answer?.kind === 'error') return { sideEffectState: sent > 1 ? 'unknown' : 'none' };
      const result = taken.get(`${answer?.payload.actionHandle}.result`)?.payload as ActionResult | undefined;
      if (result) return { result, sideEffectState: result.sideEffectState };
      await sleep(stepMs);
    }
    return { sideEffectState: 'unknown', lost: 'The session is gone.' };
  }

  return {
    link,
    heard,
    ready,
    act,
    kill(downMs) {
      if (!up) return;
      up.isAlive = false;
      up = undefined;
      if (fate.oneIn(2)) {
        offered.clear();
        session = undefined;
      }
      link.notice();
      setTimeout(start, downMs);
    },
  };
}
