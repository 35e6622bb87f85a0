// Any program can listen on the relay's port, so no token goes there before the listener has shown that it is ours.
import { get } from 'node:http';

/** GET with `?challenge=`, and no token. The answer's header holds the proof. */
export const IDENTITY_PATH = '/x/identity';
export const IDENTITY_HEADER = 'uiap-bridge-proof';

const TIMEOUT_MS = 5000;

/** `other_relay` has another config folder, or belongs to `uiap-bridge open`. `silent` accepts, but does not answer. */
export type Listener = 'ours' | 'other_relay' | 'stranger' | 'silent' | 'nobody';

/** The port is signed too, or a stranger could pass the challenge on to our relay on another port. */
export function identityProof(ownerToken: string, challenge: string, port: number): string {
  const { createHmac } = process.getBuiltinModule('node:crypto');
  return createHmac('sha256', ownerToken).update(`identity:${port}:${challenge}`).digest('hex');
}

export function whoListens(port: number, ownerToken: string): Promise<Listener> {
  const challenge = process.getBuiltinModule('node:crypto').randomUUID();
  return new Promise((resolve) => {
    const path = `${IDENTITY_PATH}?challenge=${challenge}`;
    const request = get({ host: '127.0.0.1', port, path, agent: false, timeout: TIMEOUT_MS }, ({ headers }) => {
      const proof = headers[IDENTITY_HEADER];
      if (proof === identityProof(ownerToken, challenge, port)) resolve('ours');
      else resolve(proof === undefined ? 'stranger' : 'other_relay');
      request.destroy();
    });
    request.on('timeout', () => {
      resolve('silent');
      request.destroy();
    });
    // A relay that is stopping resets the connections that it had not answered yet.
    request.on('error', ({ code }: NodeJS.ErrnoException) => resolve(code?.startsWith('HPE_') ? 'stranger' : 'nobody'));
  });
}

const OCCUPANTS: Record<Exclude<Listener, 'ours'>, string> = {
  other_relay: 'a UIAP Bridge relay with another config folder, or one of "uiap-bridge open"',
  stranger: 'another program',
  nobody: 'another program',
  silent: 'a program that does not answer',
};

export function portTaken(port: number, listener: Exclude<Listener, 'ours'>): string {
  return `Port ${port} is taken by ${OCCUPANTS[listener]}. Choose another with "uiap-bridge serve --port NUMBER".`;
}
