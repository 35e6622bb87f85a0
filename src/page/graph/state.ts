// The live state of a control, which is read afresh each time.

import type { ElementState } from '../../protocol/graph';
import { CONTROLS, FIELDS } from '../../protocol/roles';
import { collapse, shorten } from '../../protocol/text';
import { closest, isTag, referenced } from '../dom/tree';
import { mask } from '../secrets/mask';
import { holdsSecret, isSecret, textWithoutSecrets } from '../secrets/secrets';
import { drawnText, surfaceOf } from './drawn-editor';
import { ariaOf } from './internals';

const LONGEST_LISTED_VALUE = 1000;
const MOST_LISTED_OPTIONS = 20;
const HIDDEN_OPTION = ':is(option, optgroup):is([hidden], [style*="display: none"], [style*="display:none"])';
const VALUELESS_INPUT = /^(?:button|submit|reset|image|checkbox|radio)$/;
export const TYPED_INPUT = 'input:not([type=hidden], [type=checkbox], [type=radio])';
const TRISTATE: Record<string, boolean | 'mixed' | undefined> = { true: true, false: false, mixed: 'mixed' };

export function isDisabled(element: Element): boolean {
  return (
    element.matches(':disabled') ||
    ariaOf(element, 'aria-disabled') === 'true' ||
    closest(element, '[aria-disabled]')?.getAttribute('aria-disabled') === 'true'
  );
}

export function checkedOf(element: Element, role: string): ElementState['checked'] {
  if (isTag(element, 'input') && /^(?:checkbox|radio)$/.test(element.type)) {
    return element.indeterminate ? 'mixed' : element.checked;
  }
  return TRISTATE[ariaOf(element, 'aria-checked') ?? ''] ?? (/checkbox|radio$|switch/.test(role) ? false : undefined);
}

export function expandedOf(element: Element): boolean | undefined {
  const details = element.localName === 'summary' ? element.parentElement : element;
  if (isTag(details, 'details')) return details.open;
  const expanded = ariaOf(element, 'aria-expanded');
  if (expanded === 'true' || expanded === 'false') return expanded === 'true';
  return isTag(element, 'button') ? element.popoverTargetElement?.matches(':popover-open') : undefined;
}

/** What a field holds, secret or not. It must not leave the frame as it is. */
export function rawValueOf(element: Element, role: string): string | undefined {
  if (isTag(element, 'input')) {
    if (element.type === 'file') return [...(element.files ?? [])].map(({ name }) => name).join(', ');
    return VALUELESS_INPUT.test(element.type) ? undefined : element.value;
  }
  const surface = FIELDS.has(role) ? surfaceOf(element) : undefined;
  if (surface) return holdsSecret(surface) ? undefined : drawnText(surface);
  if (isTag(element, 'textarea')) return element.value;
  if (isTag(element, 'select')) return [...element.selectedOptions].map(({ label }) => label).join(', ');
  if (isTag(element, 'progress') || isTag(element, 'meter')) return String(element.value);
  const number = ariaOf(element, 'aria-valuetext') ?? ariaOf(element, 'aria-valuenow');
  if (number !== null || !FIELDS.has(role) || !(element instanceof HTMLElement)) return number ?? undefined;
  const input = role === 'combobox' ? element.querySelector<HTMLInputElement>(TYPED_INPUT) : null;
  if (holdsSecret(element)) return collapse(textWithoutSecrets(element));
  return input?.value || (role === 'combobox' ? shownChoice(element) : editedText(element));
}

/** A combobox may hold its own list. */
function shownChoice(combobox: HTMLElement): string {
  const list = combobox.querySelector<HTMLElement>('[role=listbox]');
  const options = list?.checkVisibility() ? collapse(list.innerText) : '';
  return collapse(collapse(combobox.innerText).replace(options, ''));
}

/** An empty editor may hold its placeholder, in a part that cannot be edited. */
function lineOf(block: HTMLElement): string {
  const text = block.innerText.replace(/\n$/, '');
  const hint = block.querySelector<HTMLElement>('[contenteditable=false]');
  const isHint = hint?.innerText.trim() === text.trim() && getComputedStyle(hint).pointerEvents === 'none';
  return isHint ? '' : text;
}

/** `innerText` puts an empty line between paragraphs, where an editor shows none. */
function editedText(editor: HTMLElement): string {
  const blocks = [...editor.childNodes].filter((child) => child.nodeType !== Node.COMMENT_NODE);
  const isAllBlocks =
    blocks.length > 0 &&
    blocks.every((child) => child instanceof HTMLElement && /^(?:p|div|h\d)$/.test(child.localName));
  const text = isAllBlocks ? (blocks as HTMLElement[]).map(editedText).join('\n') : lineOf(editor);
  return text.replaceAll('\u00a0', ' ').replace(/[\u200b\ufeff]/g, '');
}

/** What a field holds, if an agent may know it. */
export function publicValueOf(element: Element, role: string): string | undefined {
  const value = isSecret(element) ? undefined : rawValueOf(element, role);
  return value && mask(value);
}

function errorOf(element: Element): string | undefined {
  const explaining = [...referenced(element, 'aria-errormessage'), ...referenced(element, 'aria-describedby')];
  const shown = explaining.filter((each) => each.checkVisibility() && !isSecret(each)).map(textWithoutSecrets);
  // The browser's message may quote the value.
  const native = isSecret(element) ? '' : (element as HTMLInputElement).validationMessage;
  return shorten(mask(collapse(shown.join(' ')) || native || ''), 300) || undefined;
}

function shownOptionsOf(select: HTMLSelectElement): ElementState {
  const labels = [...select.options].filter((option) => !option.closest(HIDDEN_OPTION)).map(({ label }) => label);
  const options = labels.slice(0, MOST_LISTED_OPTIONS).map((label) => shorten(mask(collapse(label)), 100));
  return labels.length > options.length ? { options, moreOptions: labels.length - options.length } : { options };
}

export function stateOf(element: Element, role: string): ElementState | undefined {
  const state: ElementState = {};
  const is = (attribute: string) => element.getAttribute(attribute) === 'true';
  if ((CONTROLS.has(role) || role === 'listbox' || role === 'generic') && isDisabled(element)) state.enabled = false;
  const checked = checkedOf(element, role);
  if (checked !== undefined) state.checked = checked;
  const expanded = expandedOf(element);
  if (expanded !== undefined) state.expanded = expanded;

  if (element.hasAttributes()) {
    const pressed = TRISTATE[ariaOf(element, 'aria-pressed') ?? ''];
    if (pressed !== undefined) state.pressed = pressed;
    const selected = ariaOf(element, 'aria-selected');
    if (selected !== null) state.selected = selected === 'true';
    if ((element.getAttribute('aria-current') ?? 'false') !== 'false') state.current = true;
    if (element.hasAttribute('readonly') || is('aria-readonly')) state.readonly = true;
    if (element.hasAttribute('required') || is('aria-required')) state.required = true;
    if (is('aria-busy')) state.busy = true;
    const sort = element.getAttribute('aria-sort');
    if (sort && sort !== 'none') state.sort = sort;
    if (is('aria-invalid') || (element.matches(':user-invalid') && role !== 'form' && !isSecret(element))) {
      state.invalid = true;
      state.error = errorOf(element);
    }
  }

  if (role === 'listbox' && isTag(element, 'select') && !isSecret(element) && !holdsSecret(element))
    Object.assign(state, shownOptionsOf(element));

  // Nothing tells us when a drawn editor's text changes, and the graph lists its lines anyway.
  const raw = role === 'textbox' && surfaceOf(element) ? undefined : rawValueOf(element, role);
  if (raw !== undefined && isSecret(element)) state.redacted = true;
  else if (raw !== undefined) {
    const value = mask(raw);
    state.textValue = shorten(value, LONGEST_LISTED_VALUE);
    if (value.length > LONGEST_LISTED_VALUE) state.cut = true;
  }
  return Object.keys(state).length > 0 ? state : undefined;
}
