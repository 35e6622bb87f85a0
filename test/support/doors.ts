// The built MCP server and shell, as an agent's host runs them.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { scratchHome } from './own-relay';
import { runProgram } from './program';

const COMMAND = 'dist/cli/main.cjs';

type Environment = Record<string, string>;

/** For this relay, or else for the user's own, on a config folder that ends with the test. */
export function environmentFor(relay?: { baseUrl: string; token: string }): Environment {
  scratchHome();
  return {
    ...(process.env as Environment),
    ...(relay && { UIAP_BRIDGE_URL: relay.baseUrl, UIAP_BRIDGE_TOKEN: relay.token }),
  };
}

export async function startMcp(env: Environment, args = ['mcp']) {
  const client = new Client({ name: 'Test host', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [COMMAND, ...args], env }));
  onTestFinished(() => client.close());
  async function call(name: string, input: Record<string, unknown> = {}, options?: Parameters<Client['callTool']>[1]) {
    const { content, isError = false } = await client.callTool({ name, arguments: input }, options);
    return { content, isError, text: content.flatMap((each) => (each.type === 'text' ? each.text : [])).join('\n') };
  }
  /** Throws unless it succeeds. */
  async function done(name: string, input?: Record<string, unknown>): Promise<string> {
    const { text, isError } = await call(name, input);
    if (isError) throw new Error(`${name} ${JSON.stringify(input)}: ${text}`);
    return text;
  }
  return { client, call, done };
}

export function shellIn(env: Environment) {
  return (...args: string[]) => runProgram(process.execPath, [COMMAND, ...args], env);
}

/** Runs a script in which `uiap-bridge` is the built command. */
export function runScript(script: string, env: Environment) {
  return runProgram('bash', ['-c', `uiap-bridge() { "${process.execPath}" ${COMMAND} "$@"; }\n${script}`], env);
}

export function refIn(text: string, element: string): string {
  const ref = text.slice(0, Math.max(0, text.indexOf(` ${element}`))).match(/[\w-]+$/)?.[0];
  if (!ref) throw new Error(`No ${element} in:\n${text}`);
  return ref;
}
