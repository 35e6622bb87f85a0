// What a person can see. Style alone decides where it can, because measuring forces a layout.
import { isElement, isTag } from '../dom/tree';
import { surfaceOf } from './drawn-editor';
import { labelsOf } from './labels';

/** A taller box that hides its overflow may be scrolled by a script, so what overflows it still counts. */
const SHORTEST_SCROLL_PANE = 150;
const PORTAL_LEVELS = 3;
const MOST_IN_PORTAL = 12;

function isClippedAway(style: CSSStyleDeclaration): boolean {
  const [top = 0, right = 0, bottom = 0, left = 0] = style.clip.match(/-?[\d.]+/g)?.map(Number) ?? [0, 2, 2, 0];
  return style.clip.includes('auto') ? false : right - left <= 1 || bottom - top <= 1;
}

/** Whether neither the element nor anything in it takes up room where a person could look. */
export function isOutOfSight(element: Element, style: CSSStyleDeclaration, display: string): boolean {
  if (display === 'contents' || element === document.body || element === document.documentElement) return false;
  const { position, overflow, clipPath, transform } = style;
  const isPlaced = position === 'absolute' || position === 'fixed';
  if (/^(?:inset\((?:50|100)%|circle\(0(?:px|%)?[ )])/.test(clipPath) || (isPlaced && isClippedAway(style)))
    return true;
  if (element.hasAttributes() && isPushedAway(element, style, position)) return true;
  const clips = overflow !== 'visible' && display !== 'inline';
  if (!isPlaced && !clips && transform === 'none') return false;

  const box = element.getBoundingClientRect();
  if ((clips || /^matrix\((?:0, 0, 0|[^,]+, 0, 0, 0),/.test(transform)) && (box.width <= 1 || box.height <= 1))
    return transform !== 'none' || !(isOpening(element) || isPortal(element));
  if (box.width === 0 || box.height === 0) return false;
  if (position === 'fixed')
    return box.right <= 0 || box.bottom <= 0 || box.left >= innerWidth || box.top >= innerHeight;
  // No scrolling reaches what is parked far before the start of the page.
  return (
    isPlaced &&
    (Number.parseFloat(style.left) <= -999 || Number.parseFloat(style.top) <= -999) &&
    isParked(element, box)
  );
}

/** What is unfolding is as good as open. */
function isOpening(element: Element): boolean {
  return element.getAnimations().some(({ effect, playState }) => {
    const frames = playState === 'running' ? ((effect as KeyframeEffect).getKeyframes?.() ?? []) : [];
    const [from = 0, to = 0] = [frames[0], frames.at(-1)].map((frame) =>
      Number.parseFloat(String(frame?.height ?? frame?.maxHeight)),
    );
    return to > from;
  });
}

/** It holds nothing but what is fixed to the window, and so escapes its clipping. */
function isPortal(element: Element, levels = PORTAL_LEVELS): boolean {
  const { contain, filter, willChange } = getComputedStyle(element);
  if (/paint|layout|strict|content/.test(contain) || filter !== 'none' || willChange.includes('transform'))
    return false;
  const isFixed = (child: Element) =>
    getComputedStyle(child).position === 'fixed' || (levels > 1 && isPortal(child, levels - 1));
  const parts = element.childNodes.length > MOST_IN_PORTAL ? [] : [...element.childNodes];
  const filled = parts.filter((node) =>
    isElement(node)
      ? node.firstChild || node.localName !== 'div'
      : node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim(),
  );
  return filled.length > 0 && filled.every((node) => isElement(node) && isFixed(node));
}

/** The rarer ways to hide something, which no one applies to a bare tag. */
function isPushedAway(element: Element, style: CSSStyleDeclaration, position: string): boolean {
  if (/(?:^| )0(?: |$)/.test(style.scale) || style.filter.includes('opacity(0)')) return true;
  const shift = Number.parseFloat(position === 'relative' ? style.left : style.marginLeft);
  return shift <= -999 && element.getBoundingClientRect().right + scrollX <= 0 && !element.querySelector('* *');
}

function isParked(element: Element, box: DOMRect): boolean {
  const around = (element as HTMLElement).offsetParent?.getBoundingClientRect();
  return around !== undefined && (box.right <= around.left || box.bottom <= around.top);
}

/** Whether the text directly in the element can be read, given the nearest box that hides its overflow. */
export function isLegible(element: Element, style: CSSStyleDeclaration, clipper: Element | undefined): boolean {
  if (style.visibility !== 'visible' || Number.parseFloat(style.fontSize) < 2) return false;
  if (Number.parseFloat(style.textIndent) <= -999) return false;
  if (/^rgba\(.*, 0\)$|\/ 0\)$/.test(style.color) && !style.backgroundClip.includes('text')) return false;
  if (!clipper || clipper === element || style.display === 'contents') return true;
  const box = element.getBoundingClientRect();
  const frame = clipper.getBoundingClientRect();
  if (box.right <= frame.left || box.left >= frame.right) return false;
  return (
    frame.height >= SHORTEST_SCROLL_PANE || (box.bottom > frame.top && box.top < frame.bottom) || isOpening(clipper)
  );
}

export function isRendered(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1;
}

/** What a person sees and presses in place of an input that is itself hidden: its label, or the widget around it. */
export function standInFor(element: Element): Element | undefined {
  if (!(isTag(element, 'input') || isTag(element, 'select'))) return surfaceOf(element);
  const isChoice = /^(?:checkbox|radio|file)$/.test(element.type);
  const label = isChoice ? labelsOf(element).find(isRendered) : undefined;
  if (label || !element.checkVisibility({ visibilityProperty: true })) return label;
  // Editors and comboboxes keep the focus in a tiny input, and draw the rest themselves.
  let widget = element.parentElement;
  for (let depth = 0; widget && widget !== document.body && depth < 3; depth++, widget = widget.parentElement) {
    if (widget.querySelectorAll('input:not([type=hidden]), select, textarea').length > 1) return undefined;
    if (isRendered(widget)) return isChoice || element.type === 'range' || element.role ? widget : undefined;
  }
  return undefined;
}

export function overlap(one: Element, other: Element): boolean {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;
}
