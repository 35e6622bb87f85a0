// The routes that an agent uses, as OpenAPI 3.1.
import { MEDIA_TYPE, VERSION } from '../protocol/envelope';
import { namedSchemas, schemaName } from '../protocol/json-schema';
import { defaults } from '../protocol/limits';
import { defaultPaths } from './paths';

const REFUSALS = {
  400: 'The body is not one JSON object.',
  401: 'The token is missing or wrong.',
  403: 'The `Host` is foreign, or the `Origin` is that of a web page.',
  404: 'There is no such session. Resume it, or start a new one.',
  410: 'The cursor cannot be resumed. `session.resume` gives a new one.',
  413: 'The body is too large.',
  415: 'The body has another media type.',
  429: 'A limit is reached, which `detail.limit` names. Nothing was done.',
  503: 'No browser is connected. Nothing was done.',
};
type Status = keyof typeof REFUSALS;

const refTo = (name: string) => `#/components/schemas/${name}`;
const named = (name: string) => ({ $ref: refTo(name) });

function refusals(statuses: Status[]) {
  const content = { [MEDIA_TYPE]: { schema: named('ErrorResponse') } };
  return Object.fromEntries(statuses.map((status) => [status, { description: REFUSALS[status], content }]));
}

function answered(schema: object, statuses: Status[]) {
  const description = 'The answer. A protocol fault is an `error` envelope, with this status too.';
  return { 200: { description, content: { [MEDIA_TYPE]: { schema } } }, ...refusals(statuses) };
}

function posting(operationId: string, summary: string, request: object, response: object) {
  const content = { [MEDIA_TYPE]: { schema: request }, 'application/json': { schema: request } };
  const responses = answered(response, [400, 401, 403, 413, 415, 429, 503]);
  return { operationId, summary, requestBody: { required: true, content }, responses };
}

const orError = (type: string) => ({ oneOf: [named(schemaName(type, 'response')), named('ErrorResponse')] });

const followEvents = {
  operationId: 'followEvents',
  summary: "Streams the session's events",
  parameters: [
    {
      name: 'Last-Event-ID',
      in: 'header',
      description: 'The stream goes on after this event. Without it, it starts at the oldest one kept.',
      schema: { type: 'string' },
    },
  ],
  responses: {
    200: {
      description: 'Server-sent events named `uiap`. The `id` of each is a cursor, and its `data` is one `Event`.',
      content: { 'text/event-stream': { schema: { type: 'string' } } },
    },
    ...refusals([401, 403, 404, 410, 429, 503]),
  },
};

export function openApi(): object {
  const { sessionPath, messagePathTemplate, eventStreamPathTemplate } = defaultPaths;
  const parameters = [{ name: 'sessionId', in: 'path', required: true, schema: { type: 'string' } }];
  const opening = named(schemaName('session.initialize', 'request'));
  return {
    openapi: '3.1.0',
    info: { title: 'UIAP Bridge', version: VERSION, description: "The relay's `http@0.1` routes for agents." },
    servers: [{ url: 'http://127.0.0.1:{port}', variables: { port: { default: String(defaults.relayPort) } } }],
    security: [{ token: [] }],
    paths: {
      [sessionPath]: { post: posting('startSession', 'Starts a session', opening, orError('session.initialized')) },
      [messagePathTemplate]: {
        parameters,
        post: posting('send', 'Answers any request but `session.initialize`', named('Request'), named('Response')),
      },
      [eventStreamPathTemplate]: { parameters, get: followEvents },
      [`${sessionPath}/{sessionId}`]: {
        parameters,
        delete: {
          operationId: 'endSession',
          summary: 'Ends the session, as `session.terminate` does',
          responses: answered(orError('session.terminated'), [401, 403, 429, 503]),
        },
      },
    },
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: namedSchemas(refTo),
    },
  };
}
