import { elementState } from './graph';
import { targetRef } from './target';
import { z } from './zod';

const text = z.string().trim().min(1).max(10_000);
const target = targetRef.optional();

export const successSignal = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('route.changed'), pattern: text.optional() }),
  z.object({ kind: z.literal('toast.contains'), text }),
  z.object({ kind: z.literal('dialog.opened'), name: text.optional() }),
  z.object({ kind: z.literal('dialog.closed'), name: text.optional() }),
  z.object({ kind: z.literal('element.appeared'), target }),
  z.object({ kind: z.literal('element.disappeared'), target }),
  z.object({ kind: z.literal('custom'), name: text }),
  z.object({ kind: z.literal('value.equals'), value: z.union([z.string(), z.number(), z.boolean()]), target }),
  z.object({
    kind: z.literal('element.state'),
    // Strict, because a misspelt state would otherwise be dropped and the signal would always hold.
    state: elementState.extend({ visible: z.boolean().optional(), focused: z.boolean().optional() }).strict(),
    target,
  }),
  z.object({ kind: z.literal('text.visible'), text }),
  z.object({ kind: z.literal('focus.on'), target }),
]);
export type SuccessSignal = z.infer<typeof successSignal>;

export const signalKinds = successSignal.options.map((option) => option.shape.kind.value);

/** What `web.signal` tells an observer. */
export const webSignal = z.object({
  kind: z.enum([...signalKinds, 'validation.failed', 'focus.changed']),
  text: z.string().optional(),
  name: z.string().optional(),
  url: z.string().optional(),
  target,
});
export type WebSignal = z.infer<typeof webSignal>;
