// Learns each secret as it comes into the page, before anything reads a copy of it, and whether or not it is in sight.

import type { Intent, Preparation } from '../../messaging/frame';
import { TOUCHED } from '../../messaging/world';
import { collapse } from '../../protocol/text';
import { closest, isElement, originOf } from '../dom/tree';
import { looseLabelOf } from '../graph/loose-labels';
import { isSecretParameter, openPartsOf, parametersOf, showsSecret } from './mask';
import { isSecretKey } from './names';
import {
  goesIntoAddress,
  isPlainlySecretField,
  isSecret,
  isSecretField,
  isTyped,
  rememberSecret,
  SENSITIVE,
  secretParameters,
} from './secrets';
import { isDistinctive, LONGEST_VALUE, secretValues } from './values';

const FIELDS = 'input:not([type=checkbox], [type=radio]), textarea';
const HOLDERS = `${FIELDS}, ${SENSITIVE}`;
const EDITS = /^(?:insert(?:Text|LineBreak|Paragraph)|deleteContent)/;
/** A marked balance or clock may change without end. */
const MOST_MARKED = 2000;

const markedTexts = new Set<string>();
let hasSensitive = false;
let isAgentTyping = false;
/** The plain field that the agent is editing, if it showed no secret before. */
let edited: Element | undefined;

function learnMarked(content: string): void {
  const text = content.length > LONGEST_VALUE * 2 ? '' : collapse(content);
  if (!isDistinctive(text)) return;
  markedTexts.delete(text);
  markedTexts.add(text);
  secretValues.learn(text);
  const [oldest = ''] = markedTexts;
  if (markedTexts.size > MOST_MARKED && markedTexts.delete(oldest)) secretValues.forget(oldest);
}

function note(element: Element): void {
  if (element.matches(SENSITIVE)) {
    hasSensitive = true;
    learnMarked(element.textContent);
  }
  const isField = isTyped(element) || element instanceof HTMLTextAreaElement;
  if (!isField || isPlainlySecretField(element) || !hasSensitive || !closest(element, SENSITIVE)) return;
  // The page may take its mark off again, so the field itself is not remembered.
  learnMarked(element.value);
  if (element.name && (!element.form || goesIntoAddress(element.form))) secretParameters.add(element.name);
}

export function noteAllIn(root: ParentNode): void {
  for (const element of root.querySelectorAll(HOLDERS)) note(element);
}

function textIn(field: Element): string {
  return (field as HTMLInputElement).value ?? field.textContent;
}

function noteComingEdit(event: InputEvent): void {
  const field = isAgentTyping && !secretValues.isEmpty && EDITS.test(event.inputType) ? originOf(event) : undefined;
  const isPlain = field && isElement(field) && !isSecret(field) && !showsSecret(`${textIn(field)}\n${event.data}`);
  edited = isPlain ? field : undefined;
}

/** What the agent puts together key by key is its own text as much as what it sends whole. */
function noteEdit(event: Event): void {
  const field = originOf(event);
  if (!field || !isElement(field)) return;
  note(field);
  if (field === edited && event.type === 'input') secretValues.release(textIn(field));
  edited = undefined;
}

/** Call it for the document and for each open shadow root. */
export function lookOutIn(root: Document | ShadowRoot, signal: AbortSignal): void {
  noteAllIn(root);
  if (root !== document) return;
  // The window hears first, also of what happens in shadow roots.
  addEventListener('beforeinput', noteComingEdit, { capture: true, signal });
  for (const type of ['input', 'change', TOUCHED]) addEventListener(type, noteEdit, { capture: true, signal });
}

export function noteMutations(records: MutationRecord[]): void {
  for (const { target, addedNodes, attributeName, oldValue } of records) {
    if (attributeName === 'type' && oldValue?.toLowerCase() === 'password') rememberSecret(target as Element);
    if (attributeName === 'data-uiap-sensitive') noteAllIn(target.parentNode ?? document);
    else if (attributeName) {
      if (target instanceof HTMLInputElement) note(target);
    } else {
      for (const node of addedNodes) {
        if (!isElement(node)) continue;
        note(node);
        if (node.firstElementChild) noteAllIn(node);
      }
      const marked = hasSensitive && (isElement(target) ? target : target.parentElement)?.closest(SENSITIVE);
      if (marked) note(marked);
    }
  }
}

/** Takes the names that earlier documents knew. What this one's address holds under such a name is a secret here too. */
export function concealParameters(names: string[]): void {
  for (const name of names) secretParameters.add(name);
  for (const [name, value] of parametersOf(location.href))
    if (isSecretParameter(name) && isDistinctive(value)) secretValues.learn(value);
}

/** Calls `tell` when the page is about to put a secret into an address under a name that is new. */
export function watchAddresses(tell: () => void, signal: AbortSignal): void {
  // Without a referrer, the agent or the person gave the address.
  if (!document.referrer) hearAddress(location.href);
  concealParameters([]);
  let told = 0;
  function leave(address = ''): void {
    for (const [name, value] of parametersOf(address))
      if (isDistinctive(value) && secretValues.hide(value) !== value) secretParameters.add(name);
    if (secretParameters.size > told) tell();
    told = secretParameters.size;
  }
  const options = { capture: true, signal };
  addEventListener('beforeunload', () => leave(), options);
  addEventListener(
    'formdata',
    ({ target }) => {
      for (const field of (target as Element).querySelectorAll<HTMLInputElement>(FIELDS)) {
        const label = field.labels?.[0]?.textContent ?? (field.placeholder || looseLabelOf(field)?.textContent || '');
        if (!isSecretField(field) && isTyped(field) && isSecretKey(label)) rememberSecret(field);
      }
      leave();
    },
    options,
  );
  const { navigation } = window as { navigation?: EventTarget };
  navigation?.addEventListener(
    'navigate',
    (event) => leave((event as Event & { destination: { url: string } }).destination.url),
    options,
  );
}

/** An address that the agent goes to is its own text, but for the parameters that are hidden by name anyway. */
export function hearAddress(address: string): void {
  for (const part of openPartsOf(address)) secretValues.hear(part);
}

function wordsIn(args: unknown): string[] {
  if (typeof args === 'string' || typeof args === 'number') return [String(args)];
  if (!args || typeof args !== 'object') return [];
  // A key is heard by its effect. A file's bytes and a drop zone are no text in the page.
  return Object.entries(args).flatMap(([key, value]) => (/^(?:key|base64|to)$/.test(key) ? [] : wordsIn(value)));
}

/** Runs an action's input. Unless they go into a secret field, its `args` are the agent's own text from now on. */
export async function asAgent(
  { intent, preparation }: { intent: Intent; preparation: Preparation },
  run: () => Promise<void>,
): Promise<void> {
  if (!preparation.secret) for (const words of wordsIn(intent.args)) secretValues.hear(words);
  // Other actions may type what they have read in the page.
  isAgentTyping = intent.actionId === 'ui.enterText' || intent.actionId === 'x.pressKey';
  try {
    await run();
  } finally {
    isAgentTyping = false;
  }
}
