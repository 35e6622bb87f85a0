import { Problem } from '../../protocol/problem';

interface Schema {
  pattern?: unknown;
  properties?: Record<string, Schema>;
  items?: Schema;
}

/** The background checks the rest of a schema. A page's regular expression could stall it, so those run here. */
export function checkPatterns(schema: Schema | undefined, value: unknown, field: string): void {
  if (!schema) return;
  if (typeof value === 'string' && typeof schema.pattern === 'string' && !new RegExp(schema.pattern).test(value)) {
    const message = `${field}: must match the pattern ${JSON.stringify(schema.pattern)}`;
    throw new Problem('action_unsupported', message, { field, reason: 'invalid_input' });
  }
  if (typeof value !== 'object' || value === null) return;
  for (const [key, part] of Object.entries(value))
    checkPatterns(Array.isArray(value) ? schema.items : schema.properties?.[key], part, `${field}.${key}`);
}
