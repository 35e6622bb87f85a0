// Secrets that show in plain text and addresses.
import { isSecretName, REDACTED, secretParameters } from './secrets';

/** Not where the digits are only part of a longer number. */
const CARD_NUMBER =
  /(?<!\d[.,-]?)(?:[2-6]\d{3}(?:[\s-]?\d{4}){3}|3[47]\d{2}[\s-]?\d{6}[\s-]?\d{5}|3[068]\d{2}[\s-]\d{6}[\s-]\d{4})(?!-?\d)/g;
const TOKEN_PARAMETER = /^(?:pass|pw|pin|secret|(?:access|id|refresh|auth)_?token|api_?key)$/i;
const DEEPEST = 3;

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, '')].reverse().map(Number);
  return digits.reduce((sum, digit, at) => sum + (at % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit), 0) % 10 === 0;
}

/** Text as it may leave the frame. */
export function mask(text: string): string {
  const masked =
    text.length < 15 ? text : text.replace(CARD_NUMBER, (number) => (passesLuhn(number) ? REDACTED : number));
  return masked.toWellFormed();
}

/** An address without credentials, and without the values that a form's secret fields (`secretNames`) put there. */
export function maskUrl(address: string, secretNames: ReadonlySet<string>, depth = 0): string {
  // A value may be an address itself, such as where to go after logging in.
  const hasSecret = (value: string) =>
    (depth < DEEPEST ? maskUrl(value, secretNames, depth + 1) : mask(value)) !== value;
  const masked = address
    .replace(/^([a-z]+:\/\/)[^/?#]*@/, '$1')
    .replace(/([?&#])([^=&#?]*)=([^&#]+)/g, (pair, lead, key, raw) => {
      const [name = '', value = ''] = [...new URLSearchParams(`${key}=${raw}`)][0] ?? [];
      const isSecret =
        secretNames.has(name) ||
        secretParameters.has(name) ||
        isSecretName(name) ||
        TOKEN_PARAMETER.test(name) ||
        hasSecret(value);
      return isSecret ? `${lead}${key}=${REDACTED}` : pair;
    });
  return mask(masked);
}
