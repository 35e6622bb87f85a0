import type { ActionResult } from '../client';
import { outcomeOf, replyToError } from './failures';
import { report } from './report';
import type { Call, Reply } from './tool';

/** A step of several actions has the outcome of its last. */
type Step = () => Promise<ActionResult | ActionResult[]>;

/** Runs each step until one does not succeed. Whatever ends it, the reply says what was done before. */
export async function inTurn(steps: Step[], call: Call, successLine?: string): Promise<Reply> {
  const results: ActionResult[] = [];
  for (const step of steps) {
    try {
      results.push(...[await step()].flat());
    } catch (error) {
      if (results.length === 0) throw error;
      const stop = replyToError(error, call);
      const before = await report(results, call);
      const outcome = stop.outcome === 'misused' || stop.outcome === 'disconnected' ? 'failed' : stop.outcome;
      return { outcome, text: `${before.text}\nThe next step: ${stop.text}`, data: { ...stop.data, results } };
    }
    if (outcomeOf(results.at(-1) as ActionResult) !== 'done') break;
  }
  return report(results, call, successLine);
}
