import { focusedElement, lineage } from '../dom/tree';
import { FOCUSABLE } from '../graph/look';

function fire(element: Element, types: [string, string], relatedTarget: Element | undefined): void {
  for (const [at, type] of types.entries()) {
    element.dispatchEvent(new FocusEvent(type, { bubbles: at === 1, composed: true, view: window, relatedTarget }));
  }
}

/** A window in the background moves the focus without its events, so there we send them. */
export function moveFocus(element: Element | undefined, options: FocusOptions = { preventScroll: true }): void {
  const before = focusedElement();
  if (before === element) return;
  const heard = new AbortController();
  let isSilent = true;
  for (const type of ['focus', 'blur']) {
    (element ?? before)?.getRootNode().addEventListener(
      type,
      () => {
        isSilent = false;
      },
      { capture: true, signal: heard.signal },
    );
  }
  if (element) (element as HTMLElement).focus(options);
  else (before as HTMLElement).blur();
  heard.abort();

  const after = focusedElement();
  if (!isSilent || after === before) return;
  if (before) fire(before, ['blur', 'focusout'], after);
  if (after) fire(after, ['focus', 'focusin'], before);
}

/** What a press on `element` would focus. */
export function focusableAround(element: Element): Element | undefined {
  return lineage(element).find(
    (each) =>
      each.matches(`${FOCUSABLE}, summary`) && !each.matches(':disabled, [contenteditable=false]:not([tabindex])'),
  );
}
