import type { Connection } from './connection';
import type { References } from './references';

export interface Parameter {
  /** `texts` is one text or a list of them. */
  type: 'string' | 'texts' | 'boolean' | 'integer' | 'object';
  description?: string;
  required?: true | undefined;
  choices?: readonly string[];
}

export type Parameters = Record<string, Parameter>;

interface Values {
  string: string;
  texts: string | string[];
  boolean: boolean;
  integer: number;
  object: Record<string, unknown>;
}

export type ArgumentsOf<P extends Parameters> = {
  [Name in keyof P as P[Name] extends { required: true } ? Name : never]: Values[P[Name]['type']];
} & { [Name in keyof P]?: Values[P[Name]['type']] | undefined };

/** `pending` awaits the controller's approval. After `misused` and `disconnected`, nothing was done. */
export type Outcome = 'done' | 'failed' | 'denied' | 'pending' | 'cancelled' | 'misused' | 'disconnected';

export interface Reply {
  outcome: Outcome;
  text: string;
  /** What the text was made from, for programs. */
  data: object;
  image?: { mimeType: string; base64: string };
}

/** What differs between MCP and the shell, and between one call and the next. */
export interface Call {
  connection: Connection;
  references: References;
  signal: AbortSignal;
  /** Says what the call is waiting for. */
  onWait(note: string): void;
  /** How the agent would write this call of a tool. */
  spell(tool: string, args?: Record<string, string | number | boolean>): string;
  /** Grants whatever the person has left to the controller. */
  approves?: boolean | undefined;
  /** By a request's id, what is to follow once it is approved. Only a process that outlasts the call has these. */
  sequels?: Map<string, (call: Call) => Promise<Reply>>;
}

export interface Tool<P extends Parameters = Parameters> {
  name: string;
  description: string;
  parameters: P;
  /** It leaves the page and the session as they are. */
  isReadOnly?: true;
  run(args: ArgumentsOf<P>, call: Call): Promise<Reply>;
}

export function defineTool<const P extends Parameters>(tool: Tool<P>): Tool {
  return tool as unknown as Tool;
}

/** The call makes no sense as it is. The message is one line, and says what would. */
export class UsageError extends Error {}

/** Ends a call early with this reply. */
export class Interruption extends Error {
  constructor(readonly reply: Reply) {
    super(reply.text);
  }
}
