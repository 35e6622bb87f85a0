// How an extension and a relay come to know each other. Both routes take and give plain JSON.
import { z } from './zod';

/** POST, with the code as the bearer token. Takes a `pairRequest`; gives a `pairing`, or 401 with a `pairRefusal`. */
export const PAIR_PATH = '/x/pair';
/** POST, with the pairing's id as the bearer token. Takes a `challenge`; gives a `proof`, or 401 once it is revoked. */
export const PROOF_PATH = '/x/proof';

/** Nothing in it can be taken for something else when it is read aloud or typed. */
export const CODE_ALPHABET = '23456789ABCDEFGHJKMNPQRSTVWXYZ';
export const CODE_LENGTH = 8;

/** A code as it is compared, however it was typed. */
export function plainCode(typed: string): string {
  return typed
    .normalize('NFKC')
    .replace(/[\s\p{Pd}\p{Cf}\u2212]/gu, '')
    .toUpperCase();
}

export const browserName = z.string().trim().min(1).max(60);

export const pairRequest = z.object({ browserName });

export const pairing = z.object({
  id: z.string(),
  /** The link's bearer token. */
  token: z.string(),
  /** What the relay proves itself with. It is never sent again. */
  key: z.string(),
  /** The name that was asked for, numbered if another browser of this relay has it. */
  browserName,
});
export type Pairing = z.infer<typeof pairing>;

/** `expired_code` also stands for one that was used, or tried too often. */
export const pairRefusal = z.object({ reason: z.enum(['wrong_code', 'expired_code']) });

export const challenge = z.object({ challenge: z.string().min(16).max(128) });
export const proof = z.object({ proof: z.string() });

/**
 * Shows that whoever listens on `port` holds the pairing's key. The extension asks for it before it sends its token,
 * so a program that has taken the relay's port learns nothing and cannot give orders.
 */
export async function prove(key: string, asked: string, port: number): Promise<string> {
  const bytes = (text: string) => new TextEncoder().encode(text);
  const secret = await crypto.subtle.importKey('raw', bytes(key), { name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
  const signature = await crypto.subtle.sign('HMAC', secret, bytes(`${port}:${asked}`));
  return btoa(String.fromCharCode(...new Uint8Array(signature)));
}
