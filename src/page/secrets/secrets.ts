// Which parts of a page are secret: passwords, one-time codes, card numbers and what the page marks so.
import { closest, flatChildren, isElement, isTag } from '../dom/tree';
import { areForSecret, boxesAround, joinedValueOf } from './boxes';
import { isSecretName } from './names';
import { secretValues } from './values';

export const SENSITIVE = '[data-uiap-sensitive]';

const SECRET_AUTOCOMPLETE = /(?:^|\s)(?:current-password|new-password|one-time-code|cc-number|cc-csc)(?:\s|$)/i;
const UNTYPED = /^(?:button|submit|reset|image|checkbox|radio|file|range|color|search)$/;

/** A field stays secret when the page later shows its value in the clear. With each, the value that it last had. */
const known = new WeakMap<Element, string>();

/** The names under which a form may put a secret in an address, from this document and the tab's earlier ones. */
export const secretParameters = new Set<string>();

export function isTyped(element: Element): element is HTMLInputElement {
  return isTag(element, 'input') && !UNTYPED.test(element.type);
}

export function goesIntoAddress(form: HTMLFormElement): boolean {
  return form.getAttribute('method')?.toLowerCase() !== 'post' || form.querySelector('[formmethod=get i]') !== null;
}

/** Notes the field as secret, with its present value and its name. */
export function rememberSecret(field: Element): void {
  const { form, name, value = '' } = field as HTMLInputElement;
  const row = isTag(field, 'input') ? boxesAround(field) : undefined;
  const whole = row ? joinedValueOf(row) : value;
  const earlier = known.get(field);
  if (whole === earlier) return;
  for (const each of row?.boxes ?? [field]) known.set(each, whole);
  // A hidden field often holds a flag or a count under a name such as "mfa".
  if (field.getAttribute('type') !== 'hidden') secretValues.learn(whole, earlier);
  if (!form || !goesIntoAddress(form)) return;
  for (const each of row?.boxes ?? [{ name }]) if (each.name) secretParameters.add(each.name);
}

/** Notes a field as secret if the name that it goes by, such as its label, says so. */
export function rememberIfNamedSecret(element: Element, role: string, name: string): void {
  const isTypedIn = isTag(element, 'input') && (role === 'textbox' || role === 'spinbutton');
  if (isTypedIn && isSecretName(name)) rememberSecret(element);
}

function declaresSecret(field: HTMLInputElement): boolean {
  return (
    field.type === 'password' ||
    // Comboboxes claim to be new passwords to keep the browser's own suggestions away.
    (SECRET_AUTOCOMPLETE.test(field.getAttribute('autocomplete') ?? '') &&
      !field.matches('[role=combobox][autocomplete=new-password]')) ||
    isSecretName(`${field.name} ${field.id} ${field.ariaLabel ?? ''}`)
  );
}

function isInSecretRow(field: HTMLInputElement): boolean {
  const row = boxesAround(field);
  return row !== undefined && (row.boxes.some((box) => known.has(box) || declaresSecret(box)) || areForSecret(row));
}

/** Leaves out the test of its style, which may cost the page a restyling. */
export function isPlainlySecretField(element: Element): boolean {
  const isSecret = known.has(element) || (isTyped(element) && (declaresSecret(element) || isInSecretRow(element)));
  if (isSecret) rememberSecret(element);
  return isSecret;
}

export function isSecretField(element: Element): boolean {
  if (isPlainlySecretField(element)) return true;
  const isDotted =
    isTyped(element) &&
    /^(?:disc|circle|square)$/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security'));
  if (isDotted) rememberSecret(element);
  return isDotted;
}

export function isSecret(element: Element): boolean {
  return isSecretField(element) || closest(element, SENSITIVE) !== undefined;
}

/** Whether a secret lies anywhere below `node`. */
export function holdsSecret(node: Node): boolean {
  if (!isElement(node)) return false;
  return flatChildren(node).some(
    (child) => isElement(child) && (child.matches(SENSITIVE) || isSecretField(child) || holdsSecret(child)),
  );
}

/** The text below `node`, less any secret. */
export function textWithoutSecrets(node: Node): string {
  if (!isElement(node)) return node.nodeType === Node.TEXT_NODE ? (node.nodeValue ?? '') : '';
  if (node.matches(`${SENSITIVE}, script, style, textarea, [hidden]`)) return ' ';
  return flatChildren(node).map(textWithoutSecrets).join('');
}
