import { printable } from '../home/browser-names';
import { z } from '../protocol/zod';

/** GET, with the agents' token. Gives a `relayStatus`. */
export const STATUS_PATH = '/x/status';

// Whoever reads a status may print it, and it may come from any server.
const text = z.string().transform(printable);

const browserStatus = z.object({
  name: text,
  connected: z.boolean(),
  /** Its link is open, but it does not answer. */
  silent: z.boolean().optional(),
  sharing: z.boolean(),
  obstacle: text.optional(),
  sessions: z.number(),
});
export type BrowserStatus = z.infer<typeof browserStatus>;

export const relayStatus = z.object({ version: text, pid: z.number(), browsers: z.array(browserStatus) });
export type RelayStatus = z.infer<typeof relayStatus>;
