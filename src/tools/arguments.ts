import { quote } from './text';
import { type ArgumentsOf, type Parameter, type Parameters, UsageError } from './tool';

export const YES = /^(?:true|yes|on|1)$/i;

const EXPECTED: Record<Parameter['type'], string> = {
  string: 'text',
  texts: 'text, or a list of texts',
  boolean: 'true or false',
  integer: 'a whole number from 0 up',
  object: 'a JSON object',
};

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function asText(value: unknown): string | undefined {
  return ['string', 'number', 'boolean'].includes(typeof value) ? String(value) : undefined;
}

function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

/** Models and shells give numbers, truth values and objects as text, and the other way round. */
export const READERS: Record<Parameter['type'], (value: unknown) => unknown> = {
  string: asText,
  texts: (value) =>
    Array.isArray(value) && value.every((each) => asText(each) !== undefined) ? value.map(String) : asText(value),
  boolean(value) {
    const word = asText(value)?.trim() ?? '';
    return YES.test(word) || (/^(?:false|no|off|0)$/i.test(word) ? false : undefined);
  },
  integer: (value) => (/^\s*\d{1,15}\s*$/.test(asText(value) ?? '') ? Number(value) : undefined),
  object: (value) => [typeof value === 'string' ? parsedJson(value) : value].find(isObject),
};

function checked(name: string, { type, choices }: Parameter, given: unknown): unknown {
  const value = READERS[type](given);
  if (!choices) {
    if (value === undefined) throw new UsageError(`${name} must be ${EXPECTED[type]}.`);
    return value;
  }
  const choice = String(value).trim().toLowerCase();
  if (!choices.includes(choice)) throw new UsageError(`${name} must be one of: ${choices.join(', ')}.`);
  return choice;
}

/** Throws for the first that is unknown, missing or of the wrong kind. */
export function checkArguments<P extends Parameters>(parameters: P, given: Record<string, unknown>): ArgumentsOf<P> {
  const present = Object.entries(given).filter(([, value]) => value !== undefined && value !== null);
  const args = Object.fromEntries(
    present.map(([name, value]) => {
      const parameter = Object.hasOwn(parameters, name) && parameters[name];
      if (parameter) return [name, checked(name, parameter, value)];
      const known = Object.keys(parameters).join(', ') || 'none';
      throw new UsageError(`There is no argument ${quote(name, 40)}. There are: ${known}.`);
    }),
  );
  const missing = Object.keys(parameters).find((name) => parameters[name]?.required && !(name in args));
  if (missing) throw new UsageError(`${missing} is missing.`);
  return args as ArgumentsOf<P>;
}
