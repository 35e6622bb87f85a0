import { REDACTED } from '../../protocol/text';

/** Not where the digits are only part of a longer number. */
const CARD_NUMBER =
  /(?<!\d[.,-]?)(?:(?:2[2-7]|[3-6]\d)\d\d(?:[\s-]?\d{4}){3}|3[47]\d{2}[\s-]?\d{6}[\s-]?\d{5}|3[068]\d{2}[\s-]\d{6}[\s-]\d{4})(?!-?\d)/g;

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, '')].reverse().map(Number);
  return digits.reduce((sum, digit, at) => sum + (at % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit), 0) % 10 === 0;
}

export function hideCardNumbers(text: string): string {
  return text.length < 15 ? text : text.replace(CARD_NUMBER, (number) => (passesLuhn(number) ? REDACTED : number));
}

export function isCardNumber(text: string): boolean {
  return hideCardNumbers(text) === REDACTED;
}
