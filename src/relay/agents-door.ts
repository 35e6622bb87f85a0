import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { BodyRoom } from '../binding/server/body-room';
import type { Endpoint } from '../binding/server/endpoint';
import { Secret } from '../binding/server/secret';
import { limits } from '../protocol/limits';
import { relayLimits } from './limits';
import type { Switchboard } from './switchboard';

/** A quick action's acceptance comes with its result. An agent that wants only that has passed it on by then. */
const RESULT_LEAD_MS = 5;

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
      if (message.payload.quiet && answer.type === 'action.accepted') await sleep(RESULT_LEAD_MS);
      return answer;
    },
    events: (sessionId, closed) => switchboard.events(sessionId, closed),
  };
}
