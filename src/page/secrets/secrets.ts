// Which parts of a page are secret: passwords, one-time codes, card numbers and what the page marks so.
import { closest, flatChildren, isElement } from '../dom/tree';

export const SENSITIVE = '[data-uiap-sensitive]';
export const REDACTED = '[redacted]';

const SECRET_AUTOCOMPLETE = /(?:^|\s)(?:current-password|new-password|one-time-code|cc-number|cc-csc)(?:\s|$)/i;
const SECRET_NAME =
  /passw(?:or[dt]|d)|passphrase|passcode|kennwort|contrase[nñ]a|mot.?de.?passe|(?:card|karten|\bcc).?(?:number|nummer|num\b|no\b)|(?:^|[^a-z])(?:pwd|t?otp|cvc|cvv|2fa|mfa)(?![a-z])|one.?time.?code|(?:security|verification).?code/i;
const UNTYPED = /^(?:button|submit|reset|image|checkbox|radio|file|range|color|search)$/;

/** A field stays secret when the page later shows its value in the clear. */
const known = new WeakSet<Element>();

/** The names under which a form may put a secret in an address, from this document and the tab's earlier ones. */
export const secretParameters = new Set<string>();

export function rememberSecret(field: Element): void {
  known.add(field);
  const { form, name } = field as HTMLInputElement;
  if (name && form && form.getAttribute('method')?.toLowerCase() !== 'post') secretParameters.add(name);
}

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

export function isSecretField(element: Element): boolean {
  if (known.has(element)) return true;
  if (!(element instanceof HTMLInputElement) || UNTYPED.test(element.type)) return false;
  const isSecret =
    element.type === 'password' ||
    // Comboboxes claim to be new passwords to keep the browser's own suggestions away.
    (SECRET_AUTOCOMPLETE.test(element.getAttribute('autocomplete') ?? '') &&
      !element.matches('[role=combobox][autocomplete=new-password]')) ||
    isSecretName(`${element.name} ${element.id} ${element.ariaLabel ?? ''}`) ||
    /^(?:disc|circle|square)$/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security'));
  if (isSecret) rememberSecret(element);
  return isSecret;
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
