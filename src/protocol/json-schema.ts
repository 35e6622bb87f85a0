// The messages as JSON Schema, each part under a name of its own.
import * as action from './action';
import { catalogue } from './catalogue';
import { envelope, VERSION } from './envelope';
import { faultPayload } from './fault';
import * as graph from './graph';
import { events, requests, responses } from './messages';
import { successSignal, webSignal } from './signal';
import { actionTarget, resolvedTarget, targetRef } from './target';
import { z } from './zod';

type Schemas = Record<string, z.ZodType>;
type JsonSchema = z.core.JSONSchema.JSONSchema;

const PARTS: Schemas = {
  ActionPayload: action.actionRequest,
  ActionResult: action.actionResult,
  ActionTarget: actionTarget,
  Changes: action.changes,
  Confirmation: action.confirmationRequest,
  DeltaOp: graph.deltaOp,
  ElementState: graph.elementState,
  ExecutionMode: action.executionMode,
  GraphDocument: graph.graphDocument,
  GraphElement: graph.graphElement,
  GraphScope: graph.graphScope,
  PageGraph: graph.pageGraph,
  ResolvedTarget: resolvedTarget,
  Risk: graph.risk,
  Route: graph.route,
  RuntimeError: action.runtimeError,
  Source: envelope.shape.source,
  SuccessSignal: successSignal,
  TargetRef: targetRef,
  WebSignal: webSignal,
};

/** `web.state.get` and `Request` give `WebStateGetRequest`. */
export function schemaName(...words: string[]): string {
  return words.join('.').replace(/(?:^|\.)(.)/g, (_, initial: string) => initial.toUpperCase());
}

function message(kind: z.infer<typeof envelope>['kind'], type: string, payload: z.ZodType): z.ZodType {
  return envelope.extend({ uiap: z.literal(VERSION), kind: z.literal(kind), type: z.literal(type), payload });
}

function messages(kind: 'request' | 'response' | 'event', payloads: Schemas): Schemas {
  return Object.fromEntries(
    Object.entries(payloads).map(([type, payload]) => [schemaName(type, kind), message(kind, type, payload)]),
  );
}

/** Zod checks `args` in a second step, by the `actionId`. An app's own action may take any. */
function argsByAction(refTo: (name: string) => string): JsonSchema[] {
  return Object.entries(catalogue).map(([id, { args }]) => ({
    if: { properties: { actionId: { const: id } } },
    // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
    then: {
      properties: { args: { $ref: refTo(schemaName(id, 'args')) } },
      ...(!args.safeParse({}).success && { required: ['args'] }),
    },
  }));
}

/** Every schema by its name. `refTo` gives the `$ref` of a name. Unknown fields are allowed, as they are on the wire. */
export function namedSchemas(refTo: (name: string) => string): Record<string, JsonSchema> {
  const registry = z.registry<{ id: string; description?: string }>();
  const add = (schemas: Schemas) => {
    for (const [id, schema] of Object.entries(schemas)) registry.add(schema, { id });
  };
  const union = (schemas: Schemas) => z.xor(Object.values(schemas));

  const payloads = Object.entries(requests).map(([type, { payload }]) => [type, payload]);
  const asked = messages('request', Object.fromEntries(payloads));
  const answers = { ...messages('response', responses), ErrorResponse: message('error', 'error', faultPayload) };
  const told = messages('event', events);
  add({ Request: union(asked), Response: union(answers), Event: union(told), ...asked, ...answers, ...told, ...PARTS });
  for (const [type, { answer }] of Object.entries(requests)) {
    const id = schemaName(type, 'request');
    registry.add(asked[id] as z.ZodType, { id, description: `Answered by \`${answer}\` or \`error\`.` });
  }
  // Several actions share one schema, and each needs its own name.
  for (const [id, { args, description }] of Object.entries(catalogue))
    registry.add(z.clone<z.ZodType>(args, args.def), { id: schemaName(id, 'args'), description });

  const { schemas } = z.toJSONSchema(registry, { io: 'input', uri: refTo, metadata: registry });
  const named = Object.entries(schemas).map(([name, { $schema, $id, id, ...schema }]) => [
    name,
    name === 'ActionPayload' ? { ...schema, allOf: argsByAction(refTo) } : schema,
  ]);
  return Object.fromEntries(named);
}

/** One schema that any message fits. */
export function messageSchema(): JsonSchema {
  const refTo = (name: string) => `#/$defs/${name}`;
  return {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: `A UIAP ${VERSION} message, as UIAP Bridge takes and sends it`,
    oneOf: ['Request', 'Response', 'Event'].map((name) => ({ $ref: refTo(name) })),
    $defs: namedSchemas(refTo),
  };
}
