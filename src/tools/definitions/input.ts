// The tools that do what a person's hands do.
import type { Action, ActionResult, ActionTarget } from '../../client';
import { READERS } from '../arguments';
import { outcomeOf, replyToError } from '../failures';
import { Interruption, perform } from '../perform';
import { looksLikeReference } from '../references';
import { performAndReport, report } from '../report';
import { BARE_TARGET, FILLABLE, optionalTarget, requiredTarget, TARGET } from '../target';
import { counted, quote } from '../text';
import { type Call, defineTool, type Reply, UsageError } from '../tool';

const MOST_FIELDS = 100;

const DIALOG = {
  dialog: { type: 'string', choices: ['accept', 'dismiss'], description: 'Answers a native confirm() that follows' },
} as const;

const answerTo = (dialog: string | undefined) => (dialog ? { accept: dialog === 'accept' } : undefined);

export const clickTool = defineTool({
  name: 'click',
  description:
    'Clicks an element. Like every action, it succeeds only on a seen effect, replies with what changed or the new page, and waits for approval if risky. The other tools name elements the same way.',
  parameters: { ...TARGET, double: { type: 'boolean' }, right: { type: 'boolean' }, ...DIALOG },
  async run({ double, right, dialog, ...element }, call) {
    const args = { count: double ? 2 : undefined, button: right ? 'right' : undefined, dialog: answerTo(dialog) };
    return performAndReport({ actionId: 'ui.activate', target: await requiredTarget(element, call), args }, call);
  },
});

/** Runs each step until one does not succeed. Whatever ends it, the reply says what was done before. */
async function inTurn(steps: (() => Promise<ActionResult>)[], call: Call, successLine?: string): Promise<Reply> {
  const results: ActionResult[] = [];
  for (const step of steps) {
    try {
      results.push(await step());
    } catch (error) {
      if (results.length === 0) throw error;
      const stop = error instanceof Interruption ? error.reply : replyToError(error, call);
      const before = await report(results, call);
      const outcome = stop.outcome === 'misused' || stop.outcome === 'disconnected' ? 'failed' : stop.outcome;
      return { outcome, text: `${before.text}\nThe next step: ${stop.text}`, data: { ...stop.data, results } };
    }
    if (outcomeOf(results.at(-1) as ActionResult) !== 'done') break;
  }
  return report(results, call, successLine);
}

export const typeTool = defineTool({
  name: 'type',
  description: 'Types into a field or editor, replacing what it holds.',
  parameters: {
    ...BARE_TARGET,
    text: { type: 'string', required: true },
    append: { type: 'boolean', description: 'Keeps what it holds' },
    submit: { type: 'boolean', description: 'Presses Enter afterwards' },
  },
  async run({ text, append, submit, ...element }, call) {
    const target = await requiredTarget(element, call, FILLABLE);
    const type = () => perform({ actionId: 'ui.enterText', target, args: { text, clear: !append } }, call);
    // Typing may replace the field or rename it, but the focus stays where the text went.
    const enter = () => perform({ actionId: 'x.pressKey', args: { key: 'Enter' } }, call).then(unlessLineBreak);
    return inTurn(submit ? [type, enter] : [type], call);
  },
});

/** In a field of several lines, Enter has an effect, but not the one that was meant. */
function unlessLineBreak(result: ActionResult): ActionResult {
  const { route, updated = [] } = result.metadata?.changes ?? {};
  if (result.status !== 'succeeded' || route || !updated.some(({ state }) => state?.textValue?.endsWith('\n')))
    return result;
  const message =
    "Enter added a line break to the field. Type the text again without submit, and click the form's button.";
  return { ...result, status: 'failed', error: { code: 'verification_failed', message } };
}

/** Only the page knows what kind of field it is. A wrong guess touches nothing, and is told the right action. */
async function fillIn(target: ActionTarget, value: unknown, call: Call): Promise<ActionResult> {
  const checked = READERS.boolean(value);
  const argsFor: Record<string, Action['args']> = {
    'ui.enterText': { text: String(value) },
    'ui.setValue': { value: String(value) },
    'ui.choose': { option: Array.isArray(value) ? value : String(value) },
    ...(checked !== undefined && { 'ui.toggle': { checked } }),
  };
  const guess = typeof value === 'boolean' ? 'ui.toggle' : Array.isArray(value) ? 'ui.choose' : 'ui.enterText';
  const result = await perform({ actionId: guess, target, args: argsFor[guess] }, call);
  const { error, sideEffectState } = result;
  const advice = error?.detail?.reason === 'wrong_kind' ? /Use (ui\.\w+)\.$/.exec(error.message)?.[1] : undefined;
  const args = advice && sideEffectState === 'none' ? argsFor[advice] : undefined;
  return advice && args ? perform({ actionId: advice, target, args }, call) : result;
}

export const fillTool = defineTool({
  name: 'fill',
  description: 'Fills in several fields of any kind, in order, without sending the form.',
  parameters: {
    fields: {
      type: 'object',
      required: true,
      description: 'Values by ref or field name, like {"kd4":"Ada","Size":"Large","Agree":true}',
    },
  },
  async run({ fields }, call) {
    const entries = Object.entries(fields);
    if (entries.length === 0 || entries.length > MOST_FIELDS) throw new UsageError(`Give 1 to ${MOST_FIELDS} fields.`);
    const [wrong] = entries.find(([, value]) => READERS.texts(value) === undefined) ?? [];
    if (wrong !== undefined) throw new UsageError(`${quote(wrong, 40)} needs text, a number, true, false or a list.`);
    const steps = entries.map(([key, value]) => async () => {
      // A name such as "line2" only looks like a reference.
      const isReference = looksLikeReference(key) && call.references.resolve(key);
      const target = await requiredTarget(isReference ? { ref: key } : { name: key }, call, FILLABLE);
      const result = await fillIn(target, value, call);
      if (result.error) result.error.message = `Field ${quote(key, 40)}: ${result.error.message}`;
      return result;
    });
    return inTurn(steps, call, `Filled in ${counted(entries.length, 'field')}.`);
  },
});

export const chooseTool = defineTool({
  name: 'choose',
  description: 'Picks an option in a select, combobox or list by its label. It opens the list by itself.',
  parameters: { ...BARE_TARGET, option: { type: 'texts', required: true } },
  async run({ option, ...element }, call) {
    const target = await requiredTarget(element, call, FILLABLE);
    return performAndReport({ actionId: 'ui.choose', target, args: { option } }, call);
  },
});

export const pressTool = defineTool({
  name: 'press',
  description: 'Presses a key like Enter, Escape or Control+a on an element, or where the focus is.',
  parameters: {
    key: { type: 'string', required: true },
    ...BARE_TARGET,
    dialog: { ...DIALOG.dialog, description: '' },
  },
  async run({ key, dialog, ...element }, call) {
    const target = await optionalTarget(element, call);
    return performAndReport({ actionId: 'x.pressKey', target, args: { key, dialog: answerTo(dialog) } }, call);
  },
});
