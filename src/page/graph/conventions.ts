// What widget libraries say by a class name or a place, where ARIA has a way to.
import { closest, flatParent } from '../dom/tree';

const GUTTER_CLASS = /(?<!no-)gutter(?:Element|-cell|-wrapper)?(?:\s|$)|line-?number/i;
const MODAL_CLASS = /(?:^|\s)modal(?:\s|$)/;
const DIALOG = 'dialog, [role=dialog], [role=alertdialog]';

const floats = ({ position }: CSSStyleDeclaration) => position === 'fixed' || position === 'absolute';

/** For an element that is hidden from assistive technology. */
export function isLineNumber(element: Element): boolean {
  return GUTTER_CLASS.test(element.getAttribute('class') ?? '') && /^[\d\s]*$/.test(element.textContent);
}

export function impliedRole(element: Element, style: CSSStyleDeclaration): string | undefined {
  if (element.getAttribute('aria-haspopup') === 'true' && element.parentElement?.role === 'menu') return 'menuitem';
  return isUndeclaredDialog(element, style) ? 'dialog' : undefined;
}

function isUndeclaredDialog(element: Element, style: CSSStyleDeclaration): boolean {
  if (!MODAL_CLASS.test(element.getAttribute('class') ?? '') || !element.firstElementChild) return false;
  const backdrop = flatParent(element);
  if (!backdrop || closest(backdrop, `${DIALOG}, .modal`) || element.querySelector(DIALOG)) return false;
  return floats(style) || floats(getComputedStyle(backdrop));
}
