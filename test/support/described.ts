// Checks messages against the published description, with a validator that knows nothing of Zod.
import { Ajv2020 } from 'ajv/dist/2020';

/** Forbids the fields that a schema does not name, so that one which the description lacks shows. */
function closed(_key: string, schema: { type?: unknown; properties?: unknown } | null): unknown {
  return schema?.type === 'object' && schema.properties ? { additionalProperties: false, ...schema } : schema;
}

/** Gives a function that lists what is wrong with a value, by the schema at a JSON pointer into the description. */
export function describedBy(json: string, isClosed = false): (value: unknown, pointer?: string) => string[] {
  const ajv = new Ajv2020({ strictSchema: false, strictTypes: false, validateFormats: false });
  ajv.addSchema(JSON.parse(json, isClosed ? closed : undefined), 'description');
  return (value, pointer = '') =>
    ajv.validate(`description#${pointer}`, value)
      ? []
      : (ajv.errors ?? []).map(
          ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
        );
}
