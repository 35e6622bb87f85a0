import type { Verdict } from '../../../messaging/frame';
import { shorten } from '../../../protocol/text';
import { rawValueOf } from '../../graph/state';
import { mask } from '../../secrets/mask';
import { isSecret } from '../../secrets/secrets';
import { type Plan, verdict } from '../plan';

interface Reading {
  /** By default the fields' values, read as one. */
  read?(): string;
  isRight(value: string): boolean;
}

/** The check and the return value of an action that is to leave a value in the fields. */
export function holdsValue(fields: () => Element[], reading: Reading): Required<Pick<Plan, 'check' | 'returnValue'>> {
  const {
    isRight,
    read = () =>
      fields()
        .map((field) => rawValueOf(field, 'textbox') ?? '')
        .join(''),
  } = reading;
  const before = read();
  const told = (value: string) => (fields().some(isSecret) ? { redacted: true } : { value: mask(value) });
  return {
    returnValue: () => told(read()),
    check(): Verdict {
      const value = read();
      if (!fields().every(({ isConnected }) => isConnected))
        return verdict(false, 'The field left the page before its value could be read back.');
      const isHidden = fields().some(isSecret);
      const what =
        value === before && !isHidden
          ? 'The page did not keep the value'
          : 'The field holds another value than was given';
      const why = isHidden ? `${what}.` : `${what}: it shows ${JSON.stringify(shorten(mask(value), 200))}.`;
      return verdict(isRight(value), why, {
        detail: told(shorten(value, 2000)),
        applied: value !== before && !isHidden,
      });
    },
  };
}
