import { signalList } from './action';
import { dictionary, identifier } from './envelope';
import { z } from './zod';

/** A domain action, as a page declares it through the SDK or WebMCP. */
export const appActionDeclaration = z.object({
  id: identifier,
  description: z.string().transform((text) => text.slice(0, 2000)),
  input: dictionary.optional(),
  risk: z.enum(['safe', 'confirm', 'blocked']).optional(),
  readOnly: z.boolean().optional(),
  success: signalList.optional(),
});
export type AppAction = z.infer<typeof appActionDeclaration>;
