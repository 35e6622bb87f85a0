import { BindingClient, type BindingConfig, payloadOf } from '../../src/binding/client';
import type { ActionRequest, ActionResult, ConfirmationRequest, Stage } from '../../src/protocol/action';
import { Author, type Envelope, PROFILE, VERSION } from '../../src/protocol/envelope';
import type { PageGraph, StateRequest } from '../../src/protocol/graph';
import { type InitializedPayload, initializedPayload } from '../../src/protocol/session';
import type { TargetRef } from '../../src/protocol/target';

const EVENT_TIMEOUT_MS = 20_000;

type Ref = TargetRef | null | undefined;
type Args = ActionRequest['args'] | null;
/** More of an `action.request`. `target` adds fields such as `expectedName` beside the ref. */
type Extra = Omit<ActionRequest, 'actionId' | 'args'>;

type Outcome = ActionResult & { asked: ConfirmationRequest[]; stages: Stage[] };

export const role = (role: string, name?: string, more?: { within?: string; scope?: string }): TargetRef => ({
  by: 'semantic',
  role,
  name,
  ...more,
});
export const stableId = (value: string): TargetRef => ({ by: 'stableId', value });
export const instance = ({ instanceId }: { instanceId: string }): TargetRef => ({
  by: 'instanceId',
  value: instanceId,
});
export const css = (css: string): TargetRef => ({ by: 'runtimeHint', css });

export const namesIn = ({ elements }: PageGraph) => elements.flatMap(({ name }) => name || []);

/** One agent's session. */
export class Agent {
  /** Every event so far. */
  readonly events: Envelope[] = [];
  /** Every answer and event so far, to search for what must never be told. */
  readonly received: Envelope[] = [];
  cursor: string | undefined;
  readonly #listeners = new Set<(event: Envelope) => void>();
  #stream = new AbortController();

  private constructor(
    readonly client: BindingClient,
    readonly author: Author,
    readonly session: InitializedPayload,
  ) {}

  static async connect({ baseUrl, token }: BindingConfig, name = 'Test agent'): Promise<Agent> {
    const client = new BindingClient({ baseUrl, token });
    const author = new Author({ role: 'agent', id: 'test' });
    const offer = { supportedVersions: [VERSION], supportedProfiles: [PROFILE], peer: { name } };
    const answer = await client.send(author.request('session.initialize', offer));
    const agent = new Agent(client, author, initializedPayload.parse(payloadOf(answer)));
    await agent.listen();
    return agent;
  }

  /** Opens the event stream, after the last event seen. */
  listen(): Promise<void> {
    this.#stream = new AbortController();
    const onEvent = (event: Envelope, cursor: string | undefined) => {
      this.cursor = cursor;
      this.events.push(event);
      this.received.push(event);
      for (const listener of this.#listeners) listener(event);
    };
    return new Promise((onOpen, reject) => {
      const options = { cursor: this.cursor, signal: this.#stream.signal, onOpen, onEvent };
      this.client.listen(this.session.sessionId, options).catch(reject);
    });
  }

  hangUp(): void {
    this.#stream.abort();
  }

  /** The answer to a request, which may be an `error` envelope. */
  async send(type: string, payload: object = {}): Promise<Envelope> {
    const answer = await this.client.send(this.author.request(type, payload, this.session.sessionId));
    this.received.push(answer);
    return answer;
  }

  async graph(request: Partial<StateRequest> = {}): Promise<PageGraph> {
    return payloadOf(await this.send('web.state.get', request)).graph as PageGraph;
  }

  /** The payload of the first event of this type, past or future, that belongs to the action or passes the test. */
  event(type: string, which?: string | ((payload: Envelope['payload']) => boolean)): Promise<Envelope['payload']> {
    const matches = ({ type: actual, payload }: Envelope) =>
      actual === type && (typeof which === 'string' ? payload.actionHandle === which : (which?.(payload) ?? true));
    const past = this.events.find(matches);
    if (past) return Promise.resolve(past.payload);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`No ${type} came`)), EVENT_TIMEOUT_MS).unref();
      const listener = (event: Envelope) => {
        if (!matches(event)) return;
        clearTimeout(timer);
        this.#listeners.delete(listener);
        resolve(event.payload);
      };
      this.#listeners.add(listener);
    });
  }

  /** Requests an action and returns its handle. Throws the `Fault` of a refusal. */
  async start(actionId: string, ref?: Ref, args?: Args, extra: Extra = {}): Promise<string> {
    const target = ref ? { ref, ...extra.target } : extra.target;
    const answer = await this.send('action.request', { ...extra, actionId, target, args: args ?? undefined });
    return payloadOf(answer).actionHandle as string;
  }

  async result(actionHandle: string): Promise<Outcome> {
    const result = (await this.event('action.result', actionHandle)) as ActionResult;
    const own = this.events.filter(({ payload }) => payload.actionHandle === actionHandle);
    const payloads = (type: string) => own.filter((event) => event.type === type).map(({ payload }) => payload);
    return {
      ...result,
      asked: payloads('action.confirmation.request') as ConfirmationRequest[],
      stages: payloads('action.progress').map(({ stage }) => stage as Stage),
    };
  }

  /** Runs an action to its result. Each confirmation request gets `answer`; with 'none' it is left to the person. */
  async act(actionId: string, ref?: Ref, args?: Args, more: Extra & { answer?: 'grant' | 'deny' | 'none' } = {}) {
    const { answer = 'grant', ...extra } = more;
    const actionHandle = await this.start(actionId, ref, args, extra);
    const replies: Promise<unknown>[] = [];
    const reply = ({ type, payload }: Envelope) => {
      if (answer === 'none' || type !== 'action.confirmation.request' || payload.actionHandle !== actionHandle) return;
      replies.push(this.send(`action.confirmation.${answer}`, { actionHandle }));
    };
    for (const event of this.events) reply(event);
    this.#listeners.add(reply);
    try {
      return await this.result(actionHandle);
    } finally {
      this.#listeners.delete(reply);
      await Promise.all(replies);
    }
  }

  async close(): Promise<void> {
    this.hangUp();
    await this.send('session.terminate');
  }
}
