import { contains, elementAt, hasFocus, lineage } from '../../dom/tree';

const GAP_PX = 14;

function floats(element: Element): boolean {
  const { position, zIndex } = getComputedStyle(element);
  return element.matches(':popover-open') || (/^(?:absolute|fixed)$/.test(position) && Number(zIndex) > 1);
}

/** The panel that hangs from a control which is in use, though nothing in the markup ties the two. */
export function attachedPanelOf(control: Element): Element | undefined {
  const { left, width, top, bottom } = control.getBoundingClientRect();
  const hits = [bottom + GAP_PX, top - GAP_PX].flatMap(
    (y) => elementAt(left + Math.min(width / 2, GAP_PX * 2), y) ?? [],
  );
  const panel = hits.flatMap(lineage).find((each) => floats(each) && !contains(each, control));
  return panel && (hasFocus(control) || hasFocus(panel)) ? panel : undefined;
}
