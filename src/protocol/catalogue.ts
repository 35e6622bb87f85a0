// Every action's descriptor: what it is for, what it takes and how it can be executed.
import { actionRequest, type ExecutionMode } from './action';
import { modifierOf, parseChord } from './keys';
import { limits } from './limits';
import { targetRef } from './target';
import { z } from './zod';

export interface Descriptor {
  description: string;
  target: 'required' | 'optional' | 'none';
  args: z.ZodType<object>;
  /** In the order of AR §7. */
  modes: readonly ExecutionMode[];
}

/** A string that `read` makes sense of. */
function spelt<T>(read: (typed: string) => T | undefined, expected: string) {
  return z
    .string()
    .max(64)
    .transform((typed, context) => {
      const value = read(typed);
      if (value !== undefined) return value;
      context.addIssue({ code: 'custom', message: `expected ${expected}` });
      return z.NEVER;
    });
}

const none = z.object({});
const text = z.string().max(limits.textLength);
const dialog = z.object({ accept: z.boolean(), text: text.optional() }).optional();
const pressing = z.object({ dialog });
const label = z.union([z.string().max(10_000), z.number().transform(String)]);

const PLATFORM = ['semanticUi'] as const;
const TYPED = ['semanticUi', 'externalDriver'] as const;
const POINTED = ['semanticUi', 'externalDriver', 'inputSynthesis'] as const;
const AIMED = [...POINTED, 'visionAssist'] as const;
const tab = z.object({ tabId: z.int() });

export const catalogue = {
  'ui.read': {
    description: "Reads a target's text, value and state, or without one the page's text.",
    target: 'optional',
    args: z.object({
      offset: z.int().min(0).default(0),
      maxLength: z.int().min(2).max(limits.textLength).default(200_000),
    }),
    modes: PLATFORM,
  },
  'ui.focus': { description: 'Moves the focus to the target.', target: 'required', args: none, modes: PLATFORM },
  'ui.highlight': {
    description: 'Shows the person where the target is, and changes nothing.',
    target: 'required',
    args: none,
    modes: PLATFORM,
  },
  'ui.activate': {
    description: 'Clicks the target, and succeeds on a change that the click caused.',
    target: 'required',
    args: z.object({
      button: z.enum(['left', 'right']).optional(),
      count: z.literal([1, 2]).optional(),
      modifiers: z.array(spelt(modifierOf, 'Alt, Control, Meta or Shift')).optional(),
      dialog,
    }),
    modes: ['appAction', ...AIMED],
  },
  'ui.enterText': {
    description: 'Types into a field or editor, replacing what it holds unless `clear` is false.',
    target: 'required',
    args: z.object({
      text: text.transform((typed) => typed.replace(/\r\n?/g, '\n')),
      clear: z.boolean().default(true),
    }),
    modes: TYPED,
  },
  'ui.clearText': { description: 'Empties a field or editor.', target: 'required', args: none, modes: TYPED },
  'ui.setValue': {
    description: 'Sets a range, number, date, time or colour field, or an ARIA slider.',
    target: 'required',
    args: z.object({ value: label }),
    modes: TYPED,
  },
  'ui.choose': {
    description: 'Picks an option by label or value. A list becomes the whole selection.',
    target: 'required',
    args: z.object({ option: z.union([label, z.array(label).max(1000)]), dialog }),
    modes: TYPED,
  },
  'ui.toggle': {
    description: 'Flips a checkbox, switch, radio or toggle button, or brings it to `checked`.',
    target: 'required',
    args: z.object({ checked: z.boolean().optional(), dialog }),
    modes: POINTED,
  },
  'ui.expand': { description: 'Expands the target unless it is so.', target: 'required', args: none, modes: POINTED },
  'ui.collapse': {
    description: 'Collapses the target unless it is so.',
    target: 'required',
    args: none,
    modes: POINTED,
  },
  'ui.open': {
    description: 'Opens the dialog, menu or list of which the target is the opener.',
    target: 'required',
    args: none,
    modes: POINTED,
  },
  'ui.close': {
    description: 'Closes the dialog, menu or list that is the target.',
    target: 'required',
    args: pressing,
    modes: TYPED,
  },
  'ui.scrollIntoView': {
    description: 'Scrolls until the target shows.',
    target: 'required',
    args: none,
    modes: PLATFORM,
  },
  'ui.scroll': {
    description: "Scrolls the target's nearest scroller, or the page's main one.",
    target: 'optional',
    args: z
      .object({
        direction: z.enum(['up', 'down', 'left', 'right']).optional(),
        pages: z.number().positive().max(10_000).default(1),
        to: z.enum(['top', 'bottom']).optional(),
      })
      .refine((args) => !args.direction !== !args.to, 'expected either direction or to'),
    modes: PLATFORM,
  },
  'ui.submit': {
    description: 'Submits the form that is or holds the target, through its validation and its default button.',
    target: 'required',
    args: pressing,
    modes: TYPED,
  },
  'nav.navigate': {
    description: 'Goes to a URL, through the history, or where a link or route target leads.',
    target: 'optional',
    args: z
      .object({
        url: z.string().max(32_768).optional(),
        history: z.enum(['back', 'forward', 'reload']).optional(),
        dialog,
      })
      .refine((args) => args.url === undefined || !args.history, 'expected url or history, not both'),
    modes: PLATFORM,
  },
  'app.invoke': {
    description:
      'Runs an action that the page declares. Its id also works as the `actionId`, with `input` as the `args`.',
    target: 'none',
    args: z.object({
      action: z.string().min(1).max(128),
      input: z.record(z.string(), z.unknown()).default({}),
      dialog,
    }),
    modes: ['appAction'],
  },
  'x.pressKey': {
    description: 'Presses a key such as `Enter` or `Control+a` on the target, or where the focus is.',
    target: 'optional',
    args: z.object({ key: spelt(parseChord, 'a key such as "Enter", "a" or "Control+a"'), dialog }),
    modes: POINTED,
  },
  'x.hover': { description: 'Moves the pointer onto the target.', target: 'required', args: none, modes: AIMED },
  'x.drag': {
    description: 'Drags the target onto `to`, before or after it, or to a point measured from its top left corner.',
    target: 'required',
    args: z.object({
      to: targetRef,
      position: z.union([z.enum(['before', 'after']), z.object({ x: z.number(), y: z.number() })]).optional(),
      dialog,
    }),
    modes: AIMED,
  },
  'x.upload': {
    description: 'Hands files to a file input, a button that asks for files, or a drop zone.',
    target: 'required',
    args: z.object({
      files: z
        .array(z.object({ name: z.string().min(1).max(255), mimeType: z.string().max(255), base64: z.base64() }))
        .min(1)
        .max(100),
    }),
    modes: PLATFORM,
  },
  'x.wait': { description: 'Waits for `verification.signals`.', target: 'optional', args: none, modes: PLATFORM },
  'x.batch': {
    description: 'Runs actions in order, each with its own policy and verification, until one does not succeed.',
    target: 'none',
    args: z.object({ steps: z.array(actionRequest).min(1).max(limits.batchSteps) }),
    modes: PLATFORM,
  },
  'x.handoff': {
    description: 'Asks the person to do something, and waits until they continue or cancel.',
    target: 'none',
    args: z.object({ note: z.string().trim().min(1).max(2000) }),
    modes: PLATFORM,
  },
  'x.screenshot': {
    description: 'Gives a picture of what the tab shows, with secrets and frames from other sites blacked out.',
    target: 'none',
    args: none,
    modes: PLATFORM,
  },
  'x.tabs.list': {
    description: 'Lists the shared tabs and those opened from them.',
    target: 'none',
    args: none,
    modes: PLATFORM,
  },
  'x.tabs.open': {
    description: 'Opens a URL in a new tab behind the others. The session stays in its own.',
    target: 'none',
    args: z.object({ url: z.string().max(32_768) }),
    modes: PLATFORM,
  },
  'x.tabs.select': {
    description: "Makes the session's later requests go to this tab. The person's view stays as it is.",
    target: 'none',
    args: tab,
    modes: PLATFORM,
  },
  'x.tabs.close': {
    description: 'Closes a tab. For one that the person shared, it asks.',
    target: 'none',
    args: tab,
    modes: PLATFORM,
  },
} as const satisfies Record<string, Descriptor>;

export type ActionId = keyof typeof catalogue;
export type ArgsOf<Id extends ActionId> = z.output<(typeof catalogue)[Id]['args']>;
export type DialogAnswer = NonNullable<z.infer<typeof dialog>>;

export function isActionId(id: string): id is ActionId {
  return Object.hasOwn(catalogue, id);
}
