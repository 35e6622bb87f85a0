import { defaults, limits } from './limits';
import { z } from './zod';

const tristate = z.union([z.boolean(), z.literal('mixed')]);

export const elementState = z.object({
  enabled: z.boolean().optional(),
  checked: tristate.optional(),
  pressed: tristate.optional(),
  selected: z.boolean().optional(),
  expanded: z.boolean().optional(),
  current: z.boolean().optional(),
  readonly: z.boolean().optional(),
  required: z.boolean().optional(),
  invalid: z.boolean().optional(),
  /** Why the value is invalid, in the page's or the browser's words. */
  error: z.string().optional(),
  busy: z.boolean().optional(),
  sort: z.string().optional(),
  textValue: z.string().optional(),
  /** `textValue` holds only the start of a long value; `ui.read` gives all of it. */
  cut: z.boolean().optional(),
  redacted: z.boolean().optional(),
  /** The first labels of a `select` that shows its options, and how many follow. */
  options: z.array(z.string()).optional(),
  moreOptions: z.number().optional(),
});
export type ElementState = z.infer<typeof elementState>;

export const risk = z.object({
  level: z.enum(['safe', 'confirm', 'blocked']),
  tags: z.array(z.string()).optional(),
  reason: z.string().optional(),
});
export type Risk = z.infer<typeof risk>;

export const graphElement = z.object({
  instanceId: z.string(),
  documentId: z.string(),
  scopeId: z.string().optional(),
  /** Shared by the elements of one row or list item, and usable as a scope. */
  rowId: z.string().optional(),
  stableId: z.string().optional(),
  role: z.string(),
  name: z.string().optional(),
  state: elementState.optional(),
  risk: risk.optional(),
  /** For a recycled node, whose `instanceId` has stood for something else: an id for what it shows now. */
  freshId: z.string().optional(),
  /** Only on request: how many cells with nothing listed lie right before it in a table with headers. */
  emptyCellsBefore: z.number().optional(),
});
export type GraphElement = z.infer<typeof graphElement>;

export const graphScope = z.object({
  scopeId: z.string(),
  documentId: z.string(),
  kind: z.string(),
  name: z.string().optional(),
  parentScopeId: z.string().optional(),
  opaque: z.literal('closed_shadow').optional(),
});
export type GraphScope = z.infer<typeof graphScope>;

export const graphDocument = z.object({
  documentId: z.string(),
  origin: z.string(),
  parentDocumentId: z.string().optional(),
  opaque: z.literal('cross_origin').optional(),
  loading: z.boolean().optional(),
});
export type GraphDocument = z.infer<typeof graphDocument>;

export const route = z.object({ url: z.string(), title: z.string() });
export type Route = z.infer<typeof route>;

export const pageGraph = z.object({
  revision: z.string(),
  route,
  /** The `instanceId` of the focused element. */
  focus: z.string().optional(),
  documents: z.array(graphDocument),
  scopes: z.array(graphScope),
  elements: z.array(graphElement),
  truncated: z
    .object({
      omitted: z.number(),
      /** The rest of the page is not read yet, so `omitted` is an estimate. */
      estimated: z.boolean().optional(),
      cursor: z.string(),
    })
    .optional(),
});
export type PageGraph = z.infer<typeof pageGraph>;

export const deltaOp = z.discriminatedUnion('op', [
  /** Puts the element right after `after`, or first. */
  z.object({ op: z.literal('upsert'), element: graphElement, after: z.string().optional() }),
  z.object({ op: z.literal('remove'), instanceId: z.string() }),
  z.object({ op: z.literal('upsertScope'), scope: graphScope }),
  z.object({ op: z.literal('removeScope'), scopeId: z.string() }),
  z.object({ op: z.literal('upsertDocument'), document: graphDocument }),
  z.object({ op: z.literal('removeDocument'), documentId: z.string() }),
  z.object({ op: z.literal('route'), route }),
  z.object({ op: z.literal('focus'), focus: z.string().optional() }),
]);
export type DeltaOp = z.infer<typeof deltaOp>;

export const stateRequest = z.object({
  scope: z.string().min(1).optional(),
  query: z.string().max(10_000).optional(),
  cursor: z.string().min(1).max(100_000).optional(),
  emptyCells: z.boolean().optional(),
  freshIds: z.boolean().optional(),
  maxElements: z
    .int()
    .min(1)
    .default(defaults.graphElements)
    .transform((count) => Math.min(count, limits.graphElements)),
});
export type StateRequest = z.infer<typeof stateRequest>;
