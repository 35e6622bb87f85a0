import type { Outcome } from '../../tools/tool';

export const EXIT_CODES: Record<Outcome, [code: number, meaning: string]> = {
  done: [0, 'done'],
  failed: [1, 'failed; the message says whether a retry is safe'],
  misused: [2, 'wrong usage'],
  disconnected: [3, 'no relay, browser or shared tab'],
  denied: [4, 'denied'],
  pending: [5, 'awaits "approve" or "deny"'],
  cancelled: [130, 'cancelled'],
};
