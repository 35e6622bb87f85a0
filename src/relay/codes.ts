import { randomInt, randomUUID } from 'node:crypto';
import { Secret } from '../binding/server/secret';
import { CODE_ALPHABET, CODE_LENGTH, type Pairing, plainCode } from '../protocol/pairing';
import { relayLimits } from './limits';
import type { CodeState, NewCode } from './owner-api';

/** Enough to tell someone who types an earlier code that it is too old, rather than wrong. */
const REMEMBERED = 8;

interface Code {
  id: string;
  secret: Secret;
  expiresAt: number;
  triesLeft: number;
  browserName?: string;
}

/** Pairing codes. Only the newest is valid, once. */
export class Codes {
  /** Newest first. */
  #codes: Code[] = [];

  mint(): NewCode {
    const plain = Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join('');
    const { codeMs, codeTries } = relayLimits;
    const code = { id: randomUUID(), secret: new Secret(plain), expiresAt: Date.now() + codeMs, triesLeft: codeTries };
    this.#codes = [code, ...this.#codes].slice(0, REMEMBERED);
    const halves = [plain.slice(0, CODE_LENGTH / 2), plain.slice(CODE_LENGTH / 2)];
    return { id: code.id, code: halves.join('-'), expiresAt: new Date(code.expiresAt).toISOString() };
  }

  /** The code is spent only if `pair` succeeds. */
  redeem(typed: string, pair: () => Pairing): Pairing | 'wrong_code' | 'expired_code' {
    const offered = new Secret(plainCode(typed));
    const code = this.#codes.find(({ secret }) => secret.equals(offered));
    if (!code) return this.#countWrongTry();
    if (this.stateOf(code.id).state !== 'open') return 'expired_code';
    const pairing = pair();
    code.browserName = pairing.browserName;
    return pairing;
  }

  stateOf(id: string): CodeState {
    const code = this.#codes.find((each) => each.id === id);
    if (code?.browserName !== undefined) return { state: 'paired', browserName: code.browserName };
    if (code?.triesLeft === 0) return { state: 'tried_out' };
    if (!code || Date.now() >= code.expiresAt) return { state: 'expired' };
    return { state: code === this.#codes[0] ? 'open' : 'replaced' };
  }

  #countWrongTry(): 'wrong_code' | 'expired_code' {
    const [newest] = this.#codes;
    if (newest?.triesLeft === 0) return 'expired_code';
    if (newest && this.stateOf(newest.id).state === 'open') newest.triesLeft--;
    return 'wrong_code';
  }
}
