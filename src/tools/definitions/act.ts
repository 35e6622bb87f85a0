// The tool that reaches every action.
import type { Action } from '../../client';
import { checkArguments, isObject } from '../arguments';
import { PAST_TENSE, performAndReport } from '../report';
import { BARE_TARGET, optionalTarget, refOf } from '../target';
import { quote, toJson } from '../text';
import { type ArgumentsOf, type Call, defineTool, type Reply, UsageError } from '../tool';
import { screenshotTool } from './looking';

const PARAMETERS = {
  action: { type: 'string', required: true },
  ...BARE_TARGET,
  args: { type: 'object' },
  options: { type: 'object', description: 'More of a UIAP action.request: timeoutMs, idempotencyKey, verification…' },
} as const;

const OPTIONS = ['target', 'verification', 'timeoutMs', 'idempotencyKey', 'preferredExecutionModes', 'presentation'];

/** What a step of a batch is likely to be called, after the tools. */
const TOOL_ACTIONS = { click: 'ui.activate', type: 'ui.enterText', press: 'x.pressKey' };

/** `hover` is `x.hover`. A name that is none of ours is the page's. */
export function actionIdOf(typed: string): string {
  const word = typed.trim().toLowerCase();
  const ours = Object.keys(PAST_TENSE).find((id) =>
    [id, id.replace(/^\w+\./, '')].some((name) => name.toLowerCase() === word),
  );
  return ours ?? Object.entries(TOOL_ACTIONS).find(([tool]) => tool === word)?.[1] ?? typed.trim();
}

function fileOf(file: unknown): unknown {
  if (!isObject(file)) return file;
  const { text, ...rest } = file;
  if (typeof text !== 'string') return { mimeType: 'application/octet-stream', ...rest };
  return { mimeType: 'text/plain', ...rest, base64: Buffer.from(text).toString('base64') };
}

async function stepOf(step: unknown, call: Call): Promise<unknown> {
  return isObject(step) && !('actionId' in step) ? actionOf(checkArguments(PARAMETERS, step), call) : step;
}

async function actionOf({ action, args, options = {}, ...element }: ArgumentsOf<typeof PARAMETERS>, call: Call) {
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown) throw new UsageError(`options has no ${quote(unknown, 40)}. There are: ${OPTIONS.join(', ')}.`);
  const actionId = actionIdOf(action);
  const { to, files, steps } = args ?? {};
  const spelt = {
    ...(actionId === 'x.drag' && typeof to === 'string' && { to: refOf(to, call) }),
    ...(actionId === 'x.upload' && Array.isArray(files) && { files: files.map(fileOf) }),
    ...(actionId === 'x.batch' &&
      Array.isArray(steps) && { steps: await Promise.all(steps.map((step) => stepOf(step, call))) }),
  };
  return { actionId, target: await optionalTarget(element, call), ...options, args: { ...args, ...spelt } } as Action;
}

/** `name?`, with the choices where there are few. */
function signatureOf({ properties = {}, required = [] }: Record<string, unknown>): string {
  const named = Object.entries(properties as Record<string, { enum?: unknown[] }>).map(
    ([name, schema]) =>
      `${name}${(required as string[]).includes(name) ? '' : '?'}${schema.enum ? `: ${schema.enum.join('|')}` : ''}`,
  );
  return named.length > 0 ? ` {${named.join(', ')}}` : '';
}

async function listActions(call: Call): Promise<Reply> {
  const capabilities = await call.connection.use((client) => client.capabilities(call));
  const lines = capabilities.actions.map(({ id, description, argsSchema }) =>
    Object.hasOwn(PAST_TENSE, id)
      ? `${id}${signatureOf(argsSchema)}: ${description}`
      : `The page's action ${quote(id)}: ${quote(description, 300)} with args ${quote(toJson(argsSchema), 1000)}`,
  );
  return { outcome: 'done', text: lines.join('\n'), data: capabilities };
}

export const actTool = defineTool({
  name: 'act',
  description: [
    'Runs any other action, on an element if given. With their args:',
    'hover, focus, highlight, expand, collapse, open, close, submit, scrollIntoView;',
    'scroll {direction: up|down|left|right, pages} or {to: top|bottom};',
    'drag {to: ref, position: before|after}; upload {files: [{name, text or base64}]};',
    'handoff {note} asks the person to do a step, like logging in;',
    'batch {steps: [{action, ref, args}]}.',
    "list gives every action, and the page's own.",
  ].join(' '),
  parameters: PARAMETERS,
  async run(args, call) {
    if (/^\s*list\s*$/i.test(args.action)) return listActions(call);
    const action = await actionOf(args, call);
    return action.actionId === 'x.screenshot' ? screenshotTool.run({}, call) : performAndReport(action, call);
  },
});
