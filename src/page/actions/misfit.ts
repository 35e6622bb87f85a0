import { checkedOf, expandedOf } from '../graph/state';
import { isEditor, isTextField } from '../input/editing';
import type { Page } from '../page';

export const MARKED_SENSITIVE = 'is marked as sensitive. Hand this step to the person with x.handoff';

/** Names the action that would fit an element. */
export function adviceFor(page: Page, element: Element): string {
  const { role } = page.resolver.identify(element);
  const fits: [unknown, string][] = [
    [element.matches('input[type=file]'), 'x.upload'],
    [checkedOf(element, role) !== undefined || element.hasAttribute('aria-pressed'), 'ui.toggle'],
    [role === 'combobox' || role === 'listbox' || role === 'radiogroup', 'ui.choose'],
    [isTextField(element) || isEditor(element), 'ui.enterText'],
    // The read-only text box that shows a dropdown's choice.
    [role === 'textbox' && element.closest('[role=combobox]'), 'ui.choose'],
    [role === 'slider' || role === 'spinbutton' || role === 'textbox', 'ui.setValue'],
    [expandedOf(element) !== undefined, 'ui.expand or ui.collapse'],
  ];
  return `Use ${fits.find(([fit]) => fit)?.[1] ?? 'ui.activate'}`;
}
