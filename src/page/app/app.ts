// What the page offers beyond its widgets: the SDK's actions, targets and signals, and WebMCP tools.
import { type AppActionDeclaration, fromApp, RESOLVED, toApp } from '../../messaging/app';
import { Problem } from '../../protocol/problem';
import { originOf } from '../dom/tree';

interface Tool {
  name: string;
  description: string;
  inputSchema?: Record<string, unknown>;
  annotations?: { readOnlyHint?: boolean };
  window?: unknown;
}

interface ModelContext {
  getTools(): Promise<Tool[]>;
  executeTool(tool: Tool, input: unknown): Promise<string | null>;
}

const MOST_ACTIONS = 200;

const modelContext = () => (document as { modelContext?: ModelContext }).modelContext;

function parsed(result: string | null): unknown {
  try {
    return JSON.parse(result ?? 'null');
  } catch {
    return result; // A tool may return plain text.
  }
}

export class App {
  #declared: AppActionDeclaration[] = [];
  #tools: Tool[] = [];
  readonly #calls = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #callCount = 0;

  constructor(signal: AbortSignal) {
    fromApp.listen((message) => {
      if (message.type === 'actions' && Array.isArray(message.actions))
        this.#declared = message.actions.slice(0, MOST_ACTIONS);
      if (message.type !== 'returned') return;
      const call = this.#calls.get(message.callId);
      this.#calls.delete(message.callId);
      if (message.error === undefined) call?.resolve(message.value);
      else call?.reject(new Error(message.error));
    }, signal);
    toApp.send({ type: 'list' });
  }

  /** As of the last `refresh`, for WebMCP. */
  get actions(): AppActionDeclaration[] {
    const tools = this.#tools.map(({ name, description, inputSchema, annotations }) => ({
      id: name,
      description,
      input: inputSchema,
      readOnly: annotations?.readOnlyHint,
    }));
    return [...this.#declared, ...tools];
  }

  async refresh(): Promise<void> {
    const tools =
      (await modelContext()
        ?.getTools()
        .catch(() => [])) ?? [];
    // Other frames answer for their own.
    this.#tools = tools.filter((tool) => (tool.window ?? window) === window).slice(0, MOST_ACTIONS);
  }

  find(id: string | null | undefined): AppActionDeclaration | undefined {
    return this.actions.find((action) => action?.id === id);
  }

  invoke(id: string, input: unknown): Promise<unknown> {
    const tool = this.#declared.some((action) => action?.id === id)
      ? undefined
      : this.#tools.find(({ name }) => name === id);
    if (tool)
      return (
        modelContext()?.executeTool(tool, input).then(parsed) ??
        Promise.reject(new Problem('action_unsupported', 'WebMCP is gone.'))
      );
    return new Promise((resolve, reject) => {
      const callId = ++this.#callCount;
      this.#calls.set(callId, { resolve, reject });
      toApp.send({ type: 'invoke', callId, id, input });
    });
  }
}

export function byCustomName(name: string): Node[] {
  const found: Node[] = [];
  const listening = new AbortController();
  addEventListener(RESOLVED, (event) => found.push(originOf(event) ?? document), {
    capture: true,
    signal: listening.signal,
  });
  toApp.send({ type: 'resolve', name });
  listening.abort();
  return found;
}
