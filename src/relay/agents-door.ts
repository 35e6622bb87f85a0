import { setMaxListeners } from 'node:events';
import { BodyRoom } from '../binding/server/body-room';
import type { Endpoint } from '../binding/server/endpoint';
import { Secret } from '../binding/server/secret';
import { limits } from '../protocol/limits';
import { relayLimits } from './limits';
import type { Switchboard } from './switchboard';

export interface AgentsDoor extends Endpoint {
  secret: Secret;
  /** Ends the streams that this token opened. */
  withdraw(): void;
}

/** What the agents' token gives access to. */
export function agentsDoor(token: string, switchboard: Switchboard): AgentsDoor {
  const withdrawal = new AbortController();
  setMaxListeners(0, withdrawal.signal);
  return {
    secret: new Secret(token),
    withdraw: () => withdrawal.abort(),
    withdrawn: withdrawal.signal,
    acceptsExtensions: false,
    maxBodyBytes: limits.bodyBytes,
    maxValues: relayLimits.bodyValues,
    maxNesting: limits.nesting,
    room: new BodyRoom(relayLimits.openBodyBytes),
    async answer(message, sessionId) {
      const answer = await switchboard.answer(message, sessionId);
      // An agent that wants only the result gets it first, if the two have come together.
      if (message.payload.quiet) await new Promise(setImmediate);
      return answer;
    },
    events: (sessionId, closed) => switchboard.events(sessionId, closed),
  };
}
