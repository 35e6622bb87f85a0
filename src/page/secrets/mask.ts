// Secrets that show in plain text, in addresses and in an app's data.

import { formDecoded, pathDecoded } from '../../protocol/percent';
import { REDACTED } from '../../protocol/text';
import { hideCardNumbers } from './card-numbers';
import { ANNOUNCED_CODE, isSecretKey } from './names';
import { secretParameters } from './secrets';
import { secretValues } from './values';

const THREE_DIGITS = /\d{3}/;
const PARAMETER = /([?&#])([^=&#?]*)=([^&#]+)/g;
const DEEPEST = 3;

/** Text as it may leave the frame. */
export function mask(text: string): string {
  // Patterns go first, because a value that the agent chose could break one up.
  const isPlain = text.length < 7 || !THREE_DIGITS.test(text);
  return secretValues
    .hide(isPlain ? text : hideCardNumbers(text).replace(ANNOUNCED_CODE, `$1${REDACTED}`))
    .toWellFormed();
}

export function showsSecret(text: string): boolean {
  return mask(text) !== text.toWellFormed();
}

export function isSecretParameter(name: string): boolean {
  return secretParameters.has(name) || isSecretKey(name);
}

/** An address without credentials, and without the values that a form's secret fields (`secretNames`) put there. */
export function maskUrl(address: string, secretNames: ReadonlySet<string> = secretParameters, depth = 0): string {
  // A value may be an address itself, such as where to go after logging in.
  const hasSecret = (value: string) =>
    showsSecret(value) || (depth < DEEPEST && maskUrl(value, secretNames, depth + 1) !== value);
  // The host stays, since policy goes by it.
  const [, scheme = '', host = '', rest = ''] = address.match(/^(?:([a-z]+:\/\/)(?:[^/?#]*@)?([^/?#]*))?(.*)$/s) ?? [];
  const masked = rest
    .replace(PARAMETER, (pair, lead, key, raw) => {
      const name = formDecoded(key);
      const isSecret = secretNames.has(name) || isSecretParameter(name) || hasSecret(formDecoded(raw));
      return isSecret ? `${lead}${key}=${REDACTED}` : pair;
    })
    .replace(/[^/?#&=]+/g, (part) => (showsSecret(pathDecoded(part)) ? REDACTED : part));
  return scheme + host + mask(masked);
}

/** The parameters of an address, decoded, also those after a `#`. */
export function parametersOf(address: string): [name: string, value: string][] {
  return [...address.matchAll(PARAMETER)].map(([, , key = '', raw = '']) => [formDecoded(key), formDecoded(raw)]);
}

/** The words of an address, decoded, less the values that are hidden by their names. */
export function openPartsOf(address = ''): string[] {
  const open = parametersOf(address).filter(([name]) => !isSecretParameter(name));
  const bare = address.replace(/=[^&#]*/g, '');
  return [bare, formDecoded(bare), ...open.map(([, value]) => value)];
}

/** JSON for what an app hands over. A secret may be a number there, or be known only by its key. */
export function maskedJson(data: unknown): string {
  return JSON.stringify(data ?? null, (key, value) => {
    if (typeof value === 'string') return value && isSecretKey(key) ? REDACTED : mask(value);
    if (typeof value === 'number') return showsSecret(`${key}: ${value}`) ? REDACTED : value;
    const isRecord = value && typeof value === 'object' && !Array.isArray(value);
    return isRecord ? Object.fromEntries(Object.entries(value).map(([name, each]) => [mask(name), each])) : value;
  });
}
