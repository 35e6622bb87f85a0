// `x.link` carries many agent sessions over the one session between the extension and the relay.
import { envelope, identifier } from './envelope';
import { browserName } from './pairing';
import { z } from './zod';

export const LINK_EXTENSION = { id: 'x.link', version: '1' } as const;
export const LINK_REQUEST = 'x.link.request';
export const LINK_BATCH = 'x.link.batch';
/** Posted on the link when the person revokes the pairing in the extension. `x.ack` answers it. */
export const LINK_UNPAIR = 'x.link.unpair';

/** Down the link's event stream, as `x.link.request`: one agent's request, which `ref` names in the answer. */
export const linkRequest = z.object({
  ref: z.number(),
  /** From the request's path. Absent where it was posted to the sessions path. */
  sessionId: identifier.optional(),
  message: envelope,
});
export type LinkRequest = z.infer<typeof linkRequest>;

const linkItem = z.discriminatedUnion('is', [
  z.object({ is: z.literal('answer'), ref: z.number(), message: envelope }),
  /** For the stream of `message.sessionId`. It may come twice after a fault, under the same envelope id. */
  z.object({ is: z.literal('event'), message: envelope }),
  /** Every live session, and whether a tab is shared. It opens each link, and comes again on any change. */
  z.object({
    is: z.literal('status'),
    sessionIds: z.array(identifier),
    sharing: z.boolean(),
    /** What the person calls this browser now. */
    browserName: browserName.optional(),
    /** Why agents cannot work although a tab is shared. */
    obstacle: z.enum(['paused', 'taken_over', 'site_not_allowed', 'no_host_access']).optional(),
  }),
]);
export type LinkItem = z.infer<typeof linkItem>;

/** Posted as `x.link.batch`, one at a time and in order. `x.ack` answers it. */
export const linkBatch = z.object({ items: z.array(linkItem) });
