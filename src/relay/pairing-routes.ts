import type { SideRoute } from '../binding/server/endpoint';
import { Refusal } from '../binding/server/refusal';
import { parse } from '../protocol/fault';
import { challenge, PAIR_PATH, PROOF_PATH, pairRequest, prove } from '../protocol/pairing';
import type { Codes } from './codes';
import type { Pairings } from './pairings';

/** The routes of `src/protocol/pairing.ts`. Their bearer tokens are a code and a pairing's id. */
export function pairingRoutes(codes: Codes, pairings: Pairings): SideRoute[] {
  const forExtensions = { method: 'POST', acceptsExtensions: true, accepts: () => true } as const;
  return [
    {
      ...forExtensions,
      path: PAIR_PATH,
      async reply({ token, body }) {
        const { browserName } = parse(pairRequest, await body(), '');
        const outcome = codes.redeem(token, () => pairings.add(browserName));
        return typeof outcome === 'string' ? { status: 401, json: { reason: outcome } } : { json: outcome };
      },
    },
    {
      ...forExtensions,
      path: PROOF_PATH,
      async reply({ token, body, port }) {
        const asked = parse(challenge, await body(), '').challenge;
        const key = pairings.keyOf(token);
        if (key === undefined) throw new Refusal(401, 'permission_denied', 'This relay has no such pairing');
        return { json: { proof: await prove(key, asked, port) } };
      },
    },
  ];
}
