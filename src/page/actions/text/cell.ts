// A grid's cell, which has a field only while it is edited.

import { chordOf } from '../../../protocol/keys';
import { Problem } from '../../../protocol/problem';
import { comeToRest } from '../../actionability/stability';
import { closest, contains, elementAt, focusedElement, referenced } from '../../dom/tree';
import { textOf } from '../../graph/text';
import { isRendered, overlap } from '../../graph/visibility';
import { fieldOf, isEditor, isTextField } from '../../input/editing';
import type { Hand } from '../../input/hand';
import { REACTION_MS } from '../../input/stroke';
import type { Page } from '../../page';
import { pressing } from '../activate';
import type { Plan } from '../plan';
import { hasSameRiskMark } from '../triggers';
import { holdsValue } from './field-value';
import { isSameValue } from './same-value';
import { leave } from './typing';

const CELL = 'td, [role=gridcell], [role=cell]';
const GRIDS = '[role=gridcell], [role=grid], [role=treegrid]';
const FIELD = 'input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable=true], [role=combobox]';

export function isInGrid(field: Element): boolean {
  return closest(field, '[role=grid], [role=treegrid]') !== undefined;
}

/** A plain table's cell is not clicked on the off chance. */
function seemsEditable(cell: Element): boolean {
  const saysSo = ({ name, value }: Attr) => /edit/i.test(name === 'class' ? value : value === 'false' ? '' : name);
  return cell.hasAttribute('tabindex') || [...cell.attributes].some(saysSo);
}

/** The cell that `target` is or lies in, unless that is a control or has a field already. */
export function idleCellOf(page: Page, target: Element): Element | undefined {
  const cell = closest(target, CELL);
  if (cell && !closest(cell, GRIDS) && !seemsEditable(cell)) return undefined;
  const control = page.reach.controlAround(target);
  const isInControl = cell && control && control !== cell && contains(cell, control);
  return cell && !isInControl && !cell.querySelector(FIELD) && !isEditor(target) ? cell : undefined;
}

/** Opens the cell's editor, has `fill` plan what to do in it, and ends the editing. */
export function editCell(page: Page, cell: Element, wanted: string, fill: (field: Element) => Plan): Plan {
  if (cell.ariaReadOnly === 'true') throw page.reach.misfit(cell, 'is read-only');
  const { aim, triggers = [] } = pressing(page, cell);
  const current = () => (cell.isConnected ? cell : (closest(elementAt(aim.x, aim.y) ?? cell, CELL) ?? cell));
  const isOpenField = (each: Element | null | undefined) =>
    each?.matches(FIELD) && isRendered(each) && page.graph.itemOf(each)?.entry && overlap(each, current());
  // A list that opens at once may set the grid aside.
  const openList = () => {
    const opener = current().querySelector('[aria-expanded=true]');
    return opener && referenced(opener, 'aria-controls')[0];
  };
  const editor = () =>
    [focusedElement(), fieldOf(current()), current().querySelector(FIELD)].find(isOpenField) ?? openList();
  const read = () => {
    const item = page.graph.itemOf(current());
    return item ? textOf(item) : '';
  };

  async function openEditor(hand: Hand): Promise<Element> {
    const ways = [
      () => hand.click(aim),
      () => hand.click(page.reach.aimToPress(current()), { count: 2 }),
      () => hand.press(chordOf('F2')),
    ];
    for (const way of ways) {
      await way();
      await hand.stroke.settle(REACTION_MS, editor);
      const field = editor();
      if (field) return field;
    }
    throw new Problem('target_not_interactable', 'The cell opened no editor on a click, a double click or F2.', {
      reason: 'readonly',
    });
  }

  async function finish(hand: Hand): Promise<void> {
    await hand.stroke.until(() => page.graph.itemOf(current()), REACTION_MS * 2);
    await hand.stroke.settle(REACTION_MS, () => !editor());
    const field = editor();
    // Enter could send a form around the grid, which nobody has judged.
    // On a list it would open that again.
    if (field)
      await hand.press(
        chordOf(closest(field, 'form') || (!isTextField(field) && field.role === 'combobox') ? 'Tab' : 'Enter'),
      );
    await hand.stroke.settle(REACTION_MS, () => !editor());
    if (field && editor()) await leave(hand, field);
  }

  let shown = wanted;
  return {
    aim,
    triggers: [...triggers, { control: cell, gesture: 'type' }],
    async run(hand) {
      const field = await openEditor(hand);
      try {
        if (field.role === 'listbox') await comeToRest(hand.stroke);
        const plan = fill(field);
        if (!hasSameRiskMark(field, cell))
          throw page.reach.misfit(field, 'is marked as risky. Open it with ui.activate, and act on it there');
        await plan.run?.(hand);
        const { selected } = plan.returnValue?.() ?? {};
        if (Array.isArray(selected)) shown = selected.join(', ');
      } catch (error) {
        if (editor()) await hand.press(chordOf('Escape'));
        throw error;
      }
      await finish(hand);
    },
    ...holdsValue(() => [current()], { read, isRight: (value) => !editor() && isSameValue(shown, value) }),
  };
}
