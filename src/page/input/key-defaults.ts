// What the browser would do on a key that the page does not handle. It does none of it for a script's events.
import { tabbable } from 'tabbable';
import { type Chord, characterOf } from '../../protocol/keys';
import { closest } from '../dom/tree';
import { commit, edit, isEditor, isTextField, select, type TextField } from './editing';
import { moveFocus } from './focus';
import { scrollerFor } from './scrolling';

const PRESSED_BY_SPACE =
  'button, summary, input:is([type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio])';
const PRESSED_BY_ENTER = 'button, summary, a[href], input:is([type=button], [type=submit], [type=reset], [type=image])';
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };
const LINE_PX = 40;

export function isSubmitter(control: Element): boolean {
  return /^(?:submit|image)$/.test((control as HTMLButtonElement).type);
}

/** `form.elements` leaves out image buttons. */
export function defaultButtonOf(form: HTMLFormElement): HTMLElement | undefined {
  const buttons = (form.getRootNode() as ParentNode).querySelectorAll<HTMLButtonElement>(
    'button, input:is([type=submit], [type=image])',
  );
  return [...buttons].find((button) => button.form === form && isSubmitter(button));
}

/** What the key sets off besides the page's own listeners: a control, or a form that has no button. */
export function setOffBy(element: Element, { key }: Chord): Element | undefined {
  if (key === ' ') return element.matches(PRESSED_BY_SPACE) ? element : undefined;
  if (key !== 'Enter') return undefined;
  if (element.matches(PRESSED_BY_ENTER)) return element;
  const form = element instanceof HTMLInputElement ? element.form : null;
  if (!form) return undefined;
  const isOnlyField = [...form.querySelectorAll('input')].filter(isTextField).length === 1;
  return defaultButtonOf(form) ?? (isOnlyField ? form : undefined);
}

function tab(from: Element, backwards: boolean): void {
  const stops = tabbable(closest(from, ':modal') ?? document.body, { getShadowRoot: true });
  const at = stops.indexOf(from as HTMLElement);
  const following =
    at >= 0 ? at + 1 : stops.findIndex((stop) => from.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING);
  const next = stops.at(
    (backwards ? (at >= 0 ? at : Math.max(following, 0)) - 1 : Math.max(following, 0)) % stops.length,
  );
  moveFocus(next, {});
  if (next instanceof HTMLInputElement && isTextField(next)) select(next, 'all');
}

function dismiss(from: Element): void {
  const popover = [...document.querySelectorAll<HTMLElement>(':popover-open:not([popover=manual])')].at(-1);
  const dialog = closest(from, 'dialog:modal') ?? document.querySelector('dialog:modal');
  if (popover) popover.hidePopover();
  else if (dialog instanceof HTMLDialogElement && dialog.dispatchEvent(new Event('cancel', { cancelable: true })))
    dialog.close();
}

function moveCaret(field: TextField, { key, modifiers }: Chord): void {
  const { selectionStart: start, selectionEnd: end, value } = field;
  if (start === null || end === null) return;
  const extend = modifiers.includes('Shift');
  const step = extend || start === end ? 1 : 0;
  const lineEnd = `${value}\n`.indexOf('\n', end);
  const places: Record<string, number> = {
    ArrowLeft: Math.max(0, start - step),
    ArrowRight: end + step,
    Home: value.slice(0, start).lastIndexOf('\n') + 1,
    End: lineEnd,
    ArrowUp: 0,
    ArrowDown: value.length,
  };
  const place = places[key];
  if (place !== undefined)
    field.setSelectionRange(extend ? Math.min(place, start) : place, extend ? Math.max(place, end) : place);
}

/** The radio button that an arrow key would check. */
export function radioBeside(element: Element, { key }: Chord): HTMLInputElement | undefined {
  const step = STEPS[key];
  if (!step || !(element instanceof HTMLInputElement) || element.type !== 'radio') return undefined;
  const radios = (element.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>('input[type=radio]:enabled');
  const group = [...radios].filter(({ name, form }) => name === element.name && form === element.form);
  return group.at((group.indexOf(element) + step) % group.length);
}

function navigate(element: Element, chord: Chord): void {
  const { key, modifiers } = chord;
  const step = STEPS[key];
  const radio = radioBeside(element, chord);
  const isStepped =
    element instanceof HTMLInputElement &&
    (element.type === 'range' || (element.type === 'number' && /Up|Down/.test(key)));
  if (radio) {
    moveFocus(radio);
    radio.click();
  } else if (step && isStepped) {
    element.stepUp(/Up|Right/.test(key) ? 1 : -1);
    commit(element, true);
  } else if (step && element instanceof HTMLSelectElement) {
    const next = optionBeside(element, chord);
    if (next) element.selectedIndex = next.index;
    if (next) commit(element, true);
  } else if (isTextField(element)) moveCaret(element, chord);
  else if (isEditor(element)) {
    const unit = step
      ? /Up|Down/.test(key)
        ? 'line'
        : 'character'
      : modifiers.includes('Control')
        ? 'documentboundary'
        : 'lineboundary';
    getSelection()?.modify(
      modifiers.includes('Shift') ? 'extend' : 'move',
      (step ?? (key === 'End' ? 1 : -1)) > 0 ? 'forward' : 'backward',
      unit,
    );
  } else scrollByKey(element, key);
}

/** The option that an arrow key would choose in a select. */
export function optionBeside(element: Element, { key }: Chord): HTMLOptionElement | undefined {
  const step = STEPS[key];
  if (!step || !(element instanceof HTMLSelectElement)) return undefined;
  const options = [...element.options].filter((option) => option.selected || !option.disabled);
  return options[options.findIndex(({ selected }) => selected) + step];
}

function scrollByKey(element: Element, key: string): void {
  const isSideways = /Left|Right/.test(key);
  const scroller = scrollerFor(element, isSideways ? 'x' : 'y');
  const size = key.startsWith('Arrow')
    ? LINE_PX
    : key.startsWith('Page')
      ? scroller.clientHeight * 0.9
      : scroller.scrollHeight;
  scroller.scrollBy({ [isSideways ? 'left' : 'top']: /Up|Left|Home/.test(key) ? -size : size, behavior: 'instant' });
}

export function applyKeyDefault(element: Element, chord: Chord): void {
  const { key, modifiers } = chord;
  const isShortcut = modifiers.includes('Control') || modifiers.includes('Meta');
  const control = setOffBy(element, chord);
  const character = characterOf(chord);
  if (control instanceof HTMLFormElement) HTMLFormElement.prototype.requestSubmit.call(control);
  else if (control) (control as HTMLElement).click();
  else if (character) edit('insertText', character);
  else if (key === 'Enter' && !isShortcut && !(element instanceof HTMLInputElement))
    edit(isTextField(element) || modifiers.includes('Shift') ? 'insertLineBreak' : 'insertParagraph');
  else if (key === 'Backspace') edit('deleteContentBackward');
  else if (key === 'Delete') edit('deleteContentForward');
  else if (key === 'Tab' && !isShortcut) tab(element, modifiers.includes('Shift'));
  else if (key === 'Escape') dismiss(element);
  else if (isShortcut && key === 'a')
    select(isTextField(element) || isEditor(element) ? element : document.body, 'all');
  else if (isShortcut && /^[zy]$/i.test(key) && isEditor(element)) document.execCommand(key === 'z' ? 'undo' : 'redo');
  else if (/^(?:Arrow|Page|Home|End)/.test(key)) navigate(element, chord);
}
