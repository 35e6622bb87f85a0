// The tools that do what a person's hands do.
import type { ActionResult } from '../../client';
import { inTurn } from '../in-turn';
import { perform } from '../perform';
import { performAndReport, report } from '../report';
import { BARE_TARGET, FILLABLE, focusedTarget, optionalTarget, requiredTarget, TARGET } from '../target';
import { harmless, mention } from '../text';
import { defineTool } from '../tool';

const DIALOG = {
  dialog: {
    type: 'string',
    choices: ['accept', 'dismiss'],
    description: 'Answers a native confirm() that follows. Give it with a deletion, or approval may be needed twice',
  },
} as const;

const answerTo = (dialog: string | undefined) => (dialog ? { accept: dialog === 'accept' } : undefined);

export const clickTool = defineTool({
  name: 'click',
  description:
    'Clicks an element. Like every action, it succeeds only on a seen effect, replies with what changed or the new page, and waits for approval if risky. The other tools name elements the same way. An element that the page renames or reuses gets a new ref.',
  parameters: { ...TARGET, double: { type: 'boolean' }, right: { type: 'boolean' }, ...DIALOG },
  async run({ double, right, dialog, ...element }, call) {
    const args = { count: double ? 2 : undefined, button: right ? 'right' : undefined, dialog: answerTo(dialog) };
    const result = await perform({ actionId: 'ui.activate', target: await requiredTarget(element, call), args }, call);
    const how = right ? 'Right' : double && 'Double';
    const clicked = result.resolvedTarget;
    return report([result], call, how && clicked ? `${how}-clicked ${mention(clicked, 40)}.` : undefined);
  },
});

export const typeTool = defineTool({
  name: 'type',
  description: 'Types into a field or editor, by default the focused one, replacing what it holds.',
  parameters: {
    ...BARE_TARGET,
    text: { type: 'string', required: true },
    append: { type: 'boolean', description: 'Keeps what it holds' },
    submit: { type: 'boolean', description: 'Presses Enter afterwards' },
  },
  async run({ text, append, submit, ...element }, call) {
    const target = (await optionalTarget(element, call, FILLABLE)) ?? (await focusedTarget(call));
    const type = () => perform({ actionId: 'ui.enterText', target, args: { text, clear: !append } }, call);
    // Typing may replace the field or rename it, but the focus stays where the text went.
    const enter = () => perform({ actionId: 'x.pressKey', args: { key: 'Enter' } }, call).then(unlessLineBreak);
    return submit ? inTurn([type, enter], call, 'Typed the text, and pressed Enter.') : inTurn([type], call);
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

export const chooseTool = defineTool({
  name: 'choose',
  description:
    'Picks an option in a select, combobox, autocomplete field or list by its label. It opens the list by itself.',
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
    const result = await perform({ actionId: 'x.pressKey', target, args: { key, dialog: answerTo(dialog) } }, call);
    return report([result], call, `Pressed ${harmless(key.trim().slice(0, 40)) || 'Space'}.`);
  },
});
