// Roles and names: the one adapter around ivya, shared by the graph and the resolver.

import { beginAriaCaches, endAriaCaches, getAriaRole, getElementAccessibleName } from 'ivya/utils';
import { collapse } from '../../protocol/text';
import { closest, flatChildren, flatParent, isElement, referenced, withStillTree } from '../dom/tree';
import { mask } from '../secrets/mask';
import { holdsSecret, isSecret, SENSITIVE, textWithoutSecrets } from '../secrets/secrets';
import { ariaOf } from './internals';
import { labelsOf } from './labels';

const LABELABLE = new Set(['input', 'select', 'textarea', 'button', 'output', 'meter', 'progress']);

/** Icon fonts draw private-use characters, which say nothing. */
const GLYPHS = /[\ue000-\uf8ff]/g;

export function withAriaCaches<T>(read: () => T): T {
  beginAriaCaches();
  try {
    return withStillTree(read);
  } finally {
    endAriaCaches();
  }
}

export function isEditingHost(element: Element): boolean {
  if (!(element instanceof HTMLElement) || !element.isContentEditable) return false;
  return element === document.body || !element.parentElement?.isContentEditable;
}

/** The ARIA role, or '' where there is none. */
export function roleOf(element: Element): string {
  const tag = element.localName;
  if (!element.hasAttribute('role')) {
    if ((tag === 'body' || element.hasAttribute('contenteditable')) && isEditingHost(element)) return 'textbox';
    if (tag === 'div' || tag === 'span') return '';
    if (tag === 'summary') return 'button';
    if (tag === 'search' || tag === 'form' || tag === 'iframe') return tag;
    if (tag === 'frame') return 'iframe';
    if (tag === 'th' && !element.hasAttribute('scope')) {
      return element.parentElement?.querySelector(':scope > td') ? 'rowheader' : 'columnheader';
    }
  }
  const role = getAriaRole(element) ?? (element.hasAttribute('role') ? '' : (ariaOf(element, 'role') ?? ''));
  return role === 'presentation' || role === 'none' || role === 'generic' ? '' : role;
}

/** The elements elsewhere whose text names this one. */
export function namersOf(element: Element): Element[] {
  const labelling = referenced(element, 'aria-labelledby');
  return labelling.length === 0 && LABELABLE.has(element.localName) ? labelsOf(element) : labelling;
}

export function captionsOf({ firstElementChild, lastElementChild }: Element): Element[] {
  return [firstElementChild, lastElementChild].flatMap((child) =>
    child?.matches('legend, caption, figcaption') ? child : [],
  );
}

/** The accessible name, less any secret. `fromContent` says whether the element's own text counts. */
export function nameOf(element: Element, fromContent: boolean, includeHidden = false): string {
  const sources = fromContent ? [element] : captionsOf(element);
  const namers = namersOf(element);
  const isTainted = [...namers, ...sources].some((source) => isSecret(source) || holdsSecretBut(source, element));
  // Only the element's own text can name it, so there is no need to find out what is hidden, which is slow.
  const isBare = namers.length === 0 && !element.hasAttribute('aria-owns') && !flatChildren(element).some(isElement);
  if (!isTainted) return tidyName(getElementAccessibleName(element, includeHidden || isBare));

  const parent = flatParent(element);
  if ((parent && closest(parent, SENSITIVE)) || (fromContent && element.matches(SENSITIVE))) return '';
  const shown = (namers.length > 0 ? namers : sources).filter((source) => !isSecret(source));
  return tidyName(shown.map(textWithoutSecrets).join(' '));
}

/** A label around a password field does not put the field's value in that field's own name. */
function holdsSecretBut(source: Element, named: Element): boolean {
  if (!holdsSecret(source)) return false;
  return source.querySelectorAll(`input, ${SENSITIVE}`).length !== 1 || source.querySelector('input') !== named;
}

export function tidyName(name: string): string {
  return mask(collapse(name.replace(GLYPHS, '')));
}
