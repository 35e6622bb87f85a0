// Every shell command loads this, so it imports only types.
import type { Outcome, Reply } from './tool';

export const UNKNOWN = 'It may have taken effect: look at the page before you retry.';

/** The reply to a call that got no result. */
export function errorReply(outcome: Outcome, code: string, text: string, sideEffectState: 'none' | 'unknown'): Reply {
  return { outcome, text, data: { status: 'error', sideEffectState, error: { code, message: text } } };
}
