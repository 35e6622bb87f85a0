import { z } from './zod';

const words = z.string().max(10_000);
const value = words.min(1);

export const targetRef = z.discriminatedUnion('by', [
  z.object({ by: z.literal('stableId'), value }),
  /** With `asFirstShown`, the id of a recycled node keeps its first meaning, even if a later graph has listed it. */
  z.object({ by: z.literal('instanceId'), value, asFirstShown: z.boolean().optional() }),
  z.object({
    by: z.literal('semantic'),
    role: z.string().trim().toLowerCase().min(1).max(64),
    name: words.optional(),
    scope: value.optional(),
    within: words.optional(),
  }),
  z.object({ by: z.literal('scope'), value }),
  z.object({ by: z.literal('route'), value }),
  z.object({ by: z.literal('custom'), value }),
  z.object({ by: z.literal('point'), screenshotId: value, x: z.number().min(0), y: z.number().min(0) }),
  z
    .object({ by: z.literal('annotation'), meaning: value.optional(), defaultAction: value.optional() })
    .refine((ref) => ref.meaning ?? ref.defaultAction, 'expected meaning or defaultAction'),
  z
    .object({ by: z.literal('runtimeHint'), css: value.optional(), xpath: value.optional() })
    .refine((ref) => ref.css ?? ref.xpath, 'expected css or xpath'),
]);
export type TargetRef = z.infer<typeof targetRef>;

export const actionTarget = z.object({
  ref: targetRef.optional(),
  expectedRole: z.string().trim().toLowerCase().max(64).optional(),
  expectedName: words.optional(),
  expectedScopeId: value.optional(),
  expectedDocumentId: value.optional(),
  allowAmbiguous: z.literal(false).optional(),
});
export type ActionTarget = z.infer<typeof actionTarget>;

export const resolvedTarget = z.object({
  by: z.enum(['stableId', 'instanceId', 'semantic', 'annotation', 'runtimeHint']),
  instanceId: z.string(),
  /** As in a graph's element. */
  freshId: z.string().optional(),
  stableId: z.string().optional(),
  documentId: z.string(),
  scopeId: z.string().optional(),
  role: z.string(),
  name: z.string().optional(),
  /** The text of the row, item, card or dialog around it. */
  within: z.string().optional(),
  bbox: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).optional(),
});
export type ResolvedTarget = z.infer<typeof resolvedTarget>;
