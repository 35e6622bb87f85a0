import { elementAt, lineage } from '../dom/tree';

export type Axis = 'x' | 'y';

export function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement;
}

function overflows(element: Element, axis: Axis): boolean {
  return (axis === 'y' ? element.scrollHeight - element.clientHeight : element.scrollWidth - element.clientWidth) > 1;
}

export function isScroller(element: Element, axis: Axis, orScripted = false): boolean {
  if (element === document.documentElement || !overflows(element, axis)) return false;
  const overflow = getComputedStyle(element)[axis === 'y' ? 'overflowY' : 'overflowX'];
  // The body's overflow is the viewport's, unless the root has its own.
  if (element === document.body && getComputedStyle(document.documentElement).overflow === 'visible') return false;
  return overflow === 'auto' || overflow === 'scroll' || (orScripted && overflow === 'hidden');
}

export function scrollerFor(element: Element, axis: Axis): Element {
  return lineage(element).find((each) => isScroller(each, axis)) ?? pageScroller();
}

/** The page itself, or in an app that fills the window, its largest scrolling pane. */
export function mainScroller(axis: Axis): Element {
  if (overflows(pageScroller(), axis)) return pageScroller();
  const spots = [0.5, 0.75, 0.25].flatMap((across) => elementAt(innerWidth * across, innerHeight / 2) ?? []);
  const panes = spots.flatMap(lineage).filter((each) => isScroller(each, axis));
  const area = ({ clientWidth, clientHeight }: Element) => clientWidth * clientHeight;
  return panes.sort((a, b) => area(b) - area(a))[0] ?? pageScroller();
}

/** A hidden tab draws no frames, and so sends no scroll events. */
export function announceScroll(scroller: Element): void {
  if (document.hidden)
    (scroller === pageScroller() ? document : scroller).dispatchEvent(
      new Event('scroll', { bubbles: scroller === pageScroller() }),
    );
}
