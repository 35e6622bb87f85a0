// What typing does to a field or an editor.
import { closest, focusedElement } from '../dom/tree';
import { hasEditContext } from '../graph/drawn-editor';

export type TextField = HTMLInputElement | HTMLTextAreaElement;

const TYPED_INPUT = /^(?:text|search|url|tel|password|email|number)$/;

/** Email and number fields hide their selection and their unfinished text, so we keep both. */
const drafts = new WeakMap<TextField, { text: string; shown: string; isSelected: boolean }>();

export function isTextField(element: Element | undefined): element is TextField {
  return (
    element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && TYPED_INPUT.test(element.type))
  );
}

export function isEditor(element: Element | undefined): element is HTMLElement {
  return element instanceof HTMLElement && (element.isContentEditable || hasEditContext(element));
}

/** The field that an element is, labels, or wraps as its only one. */
export function fieldOf(element: Element): Element | undefined {
  if (element.matches('input, textarea, select')) return element;
  if (isEditor(element)) return closest(element, '[contenteditable]:not([contenteditable=false])') ?? element;
  const label = closest(element, 'label');
  if (label instanceof HTMLLabelElement && label.control) return label.control;
  const inside = [
    ...(element.shadowRoot ?? element).querySelectorAll(
      'input:not([type=hidden]), textarea, select, [contenteditable=true], [contenteditable=plaintext-only], [role=textbox]',
    ),
  ];
  const shown = inside.filter((each) => each.checkVisibility() && each.ariaHidden !== 'true');
  return shown.length === 1 && !element.matches('form, body, dialog') ? shown[0] : undefined;
}

function lastBlockOf(element: Element): Element {
  const last = element.lastChild;
  const isBlock =
    last instanceof HTMLElement &&
    last.isContentEditable &&
    last.matches('div, p, ul, ol, li, blockquote, pre, h1, h2, h3, h4, h5, h6');
  return isBlock ? lastBlockOf(last) : element;
}

export function select(field: Element, what: 'all' | 'end'): void {
  if (!isTextField(field)) {
    const selection = getSelection();
    // After the last block, Firefox would begin a new one.
    selection?.selectAllChildren(what === 'end' ? lastBlockOf(field) : field);
    if (what === 'end') selection?.collapseToEnd();
  } else if (field.selectionStart === null)
    drafts.set(field, { text: field.value, shown: field.value, isSelected: what === 'all' });
  else field.setSelectionRange(what === 'all' ? 0 : field.value.length, field.value.length);
}

function inputEvent(type: 'beforeinput' | 'input', inputType: string, data: string | null): InputEvent {
  const cancelable = type === 'beforeinput';
  const targetRanges = cancelable && !isTextField(focusedElement()) ? selectedRanges() : [];
  return new InputEvent(type, { inputType, data, bubbles: true, composed: true, cancelable, targetRanges });
}

function selectedRanges(): StaticRange[] {
  const selection = getSelection();
  return selection?.rangeCount ? [new StaticRange(selection.getRangeAt(0))] : [];
}

/** A content script's setter goes round any that a framework put on the element, as typing does. */
function editField(field: TextField, inputType: string, data: string): boolean {
  const { value } = field;
  const draft = drafts.get(field)?.shown === value ? drafts.get(field) : undefined;
  const text = draft?.text ?? value;
  let start = field.selectionStart ?? (draft?.isSelected ? 0 : text.length);
  let end = field.selectionEnd ?? text.length;
  if (start === end && inputType === 'deleteContentBackward')
    start -= [...text.slice(Math.max(0, start - 2), start)].at(-1)?.length ?? 0;
  if (start === end && inputType === 'deleteContentForward') end += [...text.slice(end, end + 2)][0]?.length ?? 0;
  const room =
    field.maxLength < 0 || field.type === 'number'
      ? data.length
      : Math.max(0, field.maxLength - text.length + end - start);
  const inserted = data.slice(0, room).replace(/[\ud800-\udbff]$/, '');
  if (start === end && !inserted) return false;

  const next = text.slice(0, start) + inserted + text.slice(end);
  field.value = next;
  if (field.selectionStart === null) drafts.set(field, { text: next, shown: field.value, isSelected: false });
  else field.setSelectionRange(start + inserted.length, start + inserted.length);
  return true;
}

const COMMANDS: Record<string, string> = {
  insertText: 'insertText',
  insertParagraph: 'insertParagraph',
  insertLineBreak: 'insertLineBreak',
  deleteContentBackward: 'delete',
  deleteContentForward: 'forwardDelete',
};

/** For an extension's command Firefox sends a `beforeinput` of its own, and the page has had ours. */
function runCommand(command: string, data: string | null): void {
  const done = new AbortController();
  addEventListener('beforeinput', (event) => event.stopImmediatePropagation(), { capture: true, signal: done.signal });
  document.execCommand(command, false, data ?? undefined);
  done.abort();
}

/** Makes one edit where the focus is, unless the page takes it over or refuses it. */
export function edit(inputType: string, data: string | null = null): void {
  const target = focusedElement() ?? document.body;
  const isField = isTextField(target);
  if (isField ? target.readOnly : !isEditor(target)) return;
  if (!target.dispatchEvent(inputEvent('beforeinput', inputType, data))) return;
  if (!isField) runCommand(COMMANDS[inputType] ?? '', data);
  else if (editField(target, inputType, inputType === 'insertLineBreak' ? '\n' : (data ?? '')))
    target.dispatchEvent(inputEvent('input', inputType, data));
}

/** The events with which a person's change of a value is committed. */
export function commit(field: Element, withInput: boolean): void {
  if (withInput) field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

const uncommitted = new WeakSet<Element>();

/** As the browser does for real typing: on Enter, or just before the field hears that it is left. */
export function commitWhenLeft(field: Element): void {
  if (uncommitted.has(field)) return;
  uncommitted.add(field);
  const done = new AbortController();
  const options = { capture: true, signal: done.signal };
  const end = () => {
    uncommitted.delete(field);
    done.abort();
  };
  field.addEventListener('change', end, options);
  field.addEventListener('blur', () => commit(field, false), options);
  field.addEventListener(
    'keypress',
    (event) => (event as KeyboardEvent).key === 'Enter' && commit(field, false),
    options,
  );
}
