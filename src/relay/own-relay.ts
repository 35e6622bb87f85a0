import type { SideRoute } from '../binding/server/endpoint';
import { Secret } from '../binding/server/secret';
import { readConfig } from '../home/config';
import { ownTokens } from '../home/tokens';
import { Codes } from './codes';
import { OWNER_PATH, type OwnerApi } from './owner-api';
import { pairingRoutes } from './pairing-routes';
import { Pairings } from './pairings';
import { newSwitchboard, type RelayServer, serveSwitchboard } from './server';

export interface OwnRelayOptions {
  /** 0 takes a free one. */
  port: number;
  /** The owner has asked the relay to end. */
  onStop?(): void;
}

/** The user's own relay, with the tokens and pairings of their config folder. */
export async function startOwnRelay({ port, onStop }: OwnRelayOptions): Promise<RelayServer> {
  const { agents, owner } = ownTokens();
  const switchboard = newSwitchboard();
  const pairings = new Pairings(switchboard);
  const codes = new Codes();
  let hosts: string[] = [];

  const api: OwnerApi = {
    mintCode: () => codes.mint(),
    codeState: ({ id }) => codes.stateOf(String(id)),
    reload() {
      pairings.reload();
      server.changeToken(ownTokens().agents);
      hosts = readConfig().hosts;
      return {};
    },
    stop() {
      // After this answer has left.
      setImmediate(() => onStop?.());
      return {};
    },
  };

  const server = await serveSwitchboard(switchboard, {
    port,
    token: agents,
    ownerToken: owner,
    linkOf: (token) => pairings.linkOf(token),
    hosts: () => hosts,
    sideRoutes: [...pairingRoutes(codes, pairings), ...ownerRoutes(api, new Secret(owner))],
  });
  try {
    // Only now: a command that changes a file from here on finds us listening, and asks for another reload.
    api.reload({});
  } catch (error) {
    await server.close();
    throw error;
  }
  return server;
}

function ownerRoutes(api: OwnerApi, owner: Secret): SideRoute[] {
  return Object.entries(api).map(([name, answer]) => ({
    method: 'POST',
    path: `${OWNER_PATH}/${name}`,
    acceptsExtensions: false,
    accepts: (token) => token.equals(owner),
    reply: async ({ body }) => ({ json: answer(await body()) }),
  }));
}
