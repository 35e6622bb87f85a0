import type { BackgroundToPopup, BridgeState, CommandName, CommandParams, Commands, Refusal } from '../messaging/popup';

/** The part of `runtime.Port` that the pages need. */
interface Port {
  postMessage(message: unknown): void;
  onMessage: { addListener(listener: (message: unknown) => void): void };
  onDisconnect: { addListener(listener: () => void): void };
}

/** With `no_answer` the background was away, or went away before it answered. */
export type Failure = Refusal | 'no_answer';

export interface Reply<Value = unknown> {
  value?: Value;
  refusal?: Failure | undefined;
}

export type Send = <Name extends CommandName>(
  name: Name,
  params: CommandParams<Name>,
) => Promise<Reply<ReturnType<Commands[Name]>>>;

const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 2000;
const NO_ANSWER = { refusal: 'no_answer' } as const;

/** Follows the background through its restarts. While it is away, there is no state. */
export function followBackground(connect: () => Port, onState: (state: BridgeState | undefined) => void): Send {
  const waiting = new Map<number, (reply: Reply) => void>();
  let port: Port | undefined;
  let retryMs = FIRST_RETRY_MS;
  let lastId = 0;

  function open(): void {
    try {
      port = connect();
    } catch {
      lose();
      return;
    }
    port.onMessage.addListener((message) => take(message as BackgroundToPopup));
    port.onDisconnect.addListener(lose);
  }

  function take(message: BackgroundToPopup): void {
    retryMs = FIRST_RETRY_MS;
    if (message.type === 'state') onState(message.state);
    else {
      waiting.get(message.id)?.({ value: message.value, refusal: message.refusal });
      waiting.delete(message.id);
    }
  }

  function lose(): void {
    port = undefined;
    for (const resolve of waiting.values()) resolve(NO_ANSWER);
    waiting.clear();
    onState(undefined);
    setTimeout(open, retryMs);
    retryMs = Math.min(retryMs * 2, SLOWEST_RETRY_MS);
  }

  open();
  // Nothing is kept for later: an answer is meant only for the background that asked.
  return (name, params) =>
    new Promise((resolve) => {
      if (!port) return resolve(NO_ANSWER);
      waiting.set(++lastId, resolve as (reply: Reply) => void);
      port.postMessage({ id: lastId, name, params });
    });
}

/** What still holds of a state once the background has gone. Showing it keeps what the person has typed. */
export function whileAway(state: BridgeState): BridgeState {
  const controllers = state.controllers.map((controller) =>
    controller.state === 'connected' ? { ...controller, state: 'connecting' as const } : controller,
  );
  return { ...state, controllers, agents: [], running: [], prompts: [] };
}
