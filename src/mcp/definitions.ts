import type { JSONObject, Tool as McpTool } from '@modelcontextprotocol/server';
import type { Parameter, Tool } from '../tools/tool';

function schemaOf({ type, description, choices }: Parameter): JSONObject {
  const kind: JSONObject =
    type === 'texts' ? { anyOf: [{ type: 'string' }, { type: 'array', items: { type: 'string' } }] } : { type };
  return { ...kind, ...(choices && { enum: [...choices] }), ...(description && { description }) };
}

/** Written by hand, since every token of a generated schema is paid for in each conversation. */
export function definitionOf({ name, description, parameters, isReadOnly }: Tool): McpTool {
  const entries = Object.entries(parameters);
  const required = entries.filter(([, parameter]) => parameter.required).map(([name]) => name);
  return {
    name,
    description,
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(entries.map(([name, parameter]) => [name, schemaOf(parameter)])),
      ...(required.length > 0 && { required }),
    },
    // Any input to a page may delete something. MCP's defaults say the rest: not idempotent, and an open world.
    annotations: isReadOnly ? { readOnlyHint: true } : { readOnlyHint: false, destructiveHint: true },
  };
}
