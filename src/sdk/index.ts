// What a web app imports, as `uiap-bridge/sdk`, to offer agents more than its widgets. Without the extension it does nothing.
import { type AppActionDeclaration, fromApp, RESOLVED, toApp } from '../messaging/app';

export interface AppAction<Input> extends AppActionDeclaration {
  /** What it returns reaches the agent as JSON. What it throws fails the action. */
  handler(input: Input): unknown;
}

export type TargetResolver = () => Element | null | undefined;

const actions = new Map<string, AppAction<never>>();
const targets = new Map<string, TargetResolver>();
let isListening = false;

function announce(): void {
  fromApp.send({ type: 'actions', actions: [...actions.values()] });
}

async function invoke(callId: number, id: string, input: unknown): Promise<void> {
  try {
    fromApp.send({ type: 'returned', callId, value: await actions.get(id)?.handler(input as never) });
  } catch (error) {
    fromApp.send({ type: 'returned', callId, error: error instanceof Error ? error.message : String(error) });
  }
}

function register<Value>(registry: Map<string, Value>, name: string, value: Value): () => void {
  // An app that renders on the server imports us there too.
  if (typeof window === 'undefined') return () => {};
  if (!isListening) {
    toApp.listen((message) => {
      if (message.type === 'list') announce();
      if (message.type === 'resolve')
        targets
          .get(message.name)?.()
          ?.dispatchEvent(new Event(RESOLVED, { composed: true }));
      if (message.type === 'invoke') void invoke(message.callId, message.id, message.input);
    });
  }
  isListening = true;
  registry.set(name, value);
  announce();
  return () => {
    if (registry.get(name) === value) registry.delete(name);
    announce();
  };
}

/** Offers a domain action, until the function that it returns is called. */
export function declareAction<Input>(action: AppAction<Input>): () => void {
  if (!/^(?!(?:ui|nav|app|x)\.)\S{1,128}$/.test(action.id)) {
    throw new TypeError(
      `"${action.id}" cannot be an action's id: use up to 128 characters without spaces, and not the prefixes ui., nav., app. or x.`,
    );
  }
  return register(actions, action.id, action);
}

/** Lets agents name an element as `{ by: 'custom', value: name }`, until the function that it returns is called. */
export function declareTarget(name: string, resolve: TargetResolver): () => void {
  return register(targets, name, resolve);
}

/** Meets the success signal `{ kind: 'custom', name }`, and tells observers. */
export function emitSignal(name: string): void {
  if (typeof window !== 'undefined') fromApp.send({ type: 'signal', name });
}
