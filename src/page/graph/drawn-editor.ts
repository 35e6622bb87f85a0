// Code editors keep the focus in an element that nobody sees, and draw their text beside it.
import { isTag, lineage } from '../dom/tree';

const SPECK_PX = 4;
const SMALLEST_SURFACE_PX = 12;

export function hasEditContext(element: Element): boolean {
  return Boolean((element as { editContext?: unknown }).editContext);
}

function isSpeck(element: Element | null): boolean {
  const box = element?.getBoundingClientRect();
  return box !== undefined && Math.min(box.width, box.height) < SPECK_PX;
}

function isKeyCatcher(element: Element): boolean {
  if (!isTag(element, 'textarea')) return hasEditContext(element) && !element.firstElementChild;
  if (element.role !== 'textbox' && element.getAttribute('spellcheck') !== 'false') return false;
  return (
    isSpeck(element) ||
    isSpeck(element.parentElement) ||
    getComputedStyle(element).opacity === '0' ||
    Number(getComputedStyle(element).zIndex) < 0
  );
}

/** The box in which an editor draws, if `element` only catches its keys. */
export function surfaceOf(element: Element): Element | undefined {
  if (!isKeyCatcher(element) || !element.checkVisibility()) return undefined;
  return lineage(element)
    .slice(1, 4)
    .find((each) => each !== document.body && Math.min(each.clientWidth, each.clientHeight) >= SMALLEST_SURFACE_PX);
}

/** The layer with the most words, which neither the line numbers nor a list of suggestions is. */
function linesOn(surface: Element): Element[] {
  const weight = (lines: Element[]) => lines.reduce((sum, line) => sum + line.textContent.replace(/\s/g, '').length, 0);
  const leaves = [...surface.querySelectorAll(':is(div, pre):not(:has(div, pre), [role=listbox] *, [role=textbox])')];
  const shown = leaves.filter((line) => line.checkVisibility({ visibilityProperty: true }));
  const columns = [...Map.groupBy(shown, (line) => `${line.classList[0]}`).values()];
  const isNumbering = (lines: Element[]) =>
    lines.every((line) => /^\d*$/.test(line.textContent.trim()) && line.clientWidth < surface.clientWidth / 4);
  const [lines = []] = columns.filter((each) => !isNumbering(each)).sort((a, b) => weight(b) - weight(a));
  return lines.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top);
}

export function drawnText(surface: Element): string {
  const text = linesOn(surface)
    .map((line) => line.textContent)
    .join('\n');
  return text.trim() ? text.replaceAll('\u00a0', ' ').replace(/[\u200b\u200c]/g, '') : '';
}

/** Whether an editor may hold more lines than it has drawn. */
export function isDrawnInPart(editor: Element): boolean {
  const surface = surfaceOf(editor);
  if (!surface) {
    const isGap = (child: Element) => !child.firstChild && /^\d/.test((child as HTMLElement).style?.height);
    return (editor as HTMLElement).isContentEditable && [...editor.children].some(isGap);
  }
  const lines = linesOn(surface);
  const drawn = lines.reduce((sum, line) => sum + line.clientHeight, lines[0]?.clientHeight ?? 0);
  return drawn >= surface.clientHeight || (lines.length > 0 && isScrolled(surface));
}

/** An editor can be scrolled until only its last line shows. */
function isScrolled(surface: Element): boolean {
  return [...surface.querySelectorAll('div')].some(
    (layer) =>
      layer.getBoundingClientRect().top < surface.getBoundingClientRect().top - SPECK_PX && layer.textContent !== '',
  );
}
