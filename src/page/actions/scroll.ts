import { contains, elementAt } from '../dom/tree';
import { announceScroll, isScroller, mainScroller, pageScroller, scrollerFor } from '../input/scrolling';
import { NOTHING_TO_DO, type PageAction, verdict } from './plan';

export const scroll: PageAction<'ui.scroll'> = (page, target, { direction, pages, to }) => {
  if (target) page.reach.checkVisible(target);
  const axis = direction === 'left' || direction === 'right' ? 'x' : 'y';
  // A grid or list often wraps the pane that scrolls.
  const inner =
    target && !isScroller(target, axis) && /grid|table|list|tree/.test(page.resolver.identify(target).role)
      ? page.graph
          .itemOf(target)
          ?.where(({ look, node }) => look && isScroller(node as Element, axis))
          .next().value
      : undefined;
  const scroller = (inner?.node as Element | undefined) ?? (target ? scrollerFor(target, axis) : mainScroller(axis));
  const place = () => (axis === 'y' ? scroller.scrollTop : scroller.scrollLeft);
  const [view, whole] =
    axis === 'y'
      ? [scroller === pageScroller() ? innerHeight : scroller.clientHeight, scroller.scrollHeight]
      : [scroller.clientWidth, scroller.scrollWidth];
  const isBack = to === 'top' || direction === 'up' || direction === 'left';
  const before = place();
  const returnValue = () => ({
    x: Math.round(scroller.scrollLeft),
    y: Math.round(scroller.scrollTop),
    atEnd: Math.abs(place()) + view >= (axis === 'y' ? scroller.scrollHeight : scroller.scrollWidth) - 1,
  });
  let hasMoved = false;
  return {
    async run({ stroke }) {
      stroke.aside(() =>
        scroller.scrollBy({
          [axis === 'y' ? 'top' : 'left']: (isBack ? -1 : 1) * (to ? whole : view * pages),
          behavior: 'instant',
        }),
      );
      hasMoved = place() !== before;
      if (!hasMoved) return;
      stroke.act(() => announceScroll(scroller));
      // Lists draw their next rows on the scroll event, which comes with the next frame.
      let hasFired = document.hidden;
      addEventListener(
        'scroll',
        () => {
          hasFired = true;
          stroke.watch.enter('action');
        },
        { once: true, capture: true, signal: stroke.watch.signal },
      );
      await stroke.until(() => hasFired, 100);
    },
    check: () => verdict(!hasMoved || place() !== before, 'The page scrolled back to where it was.'),
    returnValue,
  };
};

function isInView(element: Element): boolean {
  const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
  const [x, y] = [
    (Math.max(left, 0) + Math.min(right, innerWidth)) / 2,
    (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2,
  ];
  const hit =
    right > 0 && bottom > 0 && left < innerWidth && top < innerHeight && width + height > 0
      ? elementAt(x, y)
      : undefined;
  return (
    hit !== undefined &&
    (contains(element, hit) || contains(hit, element) || document.elementsFromPoint(x, y).includes(element))
  );
}

export const scrollIntoView: PageAction<'ui.scrollIntoView'> = (page, target) => {
  page.reach.checkVisible(target);
  const { top, bottom } = target.getBoundingClientRect();
  if (
    top >= 0 &&
    bottom <= innerHeight &&
    contains(target, elementAt(target.getBoundingClientRect().left + 1, (top + bottom) / 2) ?? document)
  )
    return NOTHING_TO_DO;
  return {
    async run({ stroke }) {
      stroke.act(() => {
        target.scrollIntoView({
          block: bottom - top > innerHeight ? 'start' : 'center',
          inline: 'nearest',
          behavior: 'instant',
        });
        announceScroll(scrollerFor(target, 'y'));
      });
    },
    check: () => verdict(isInView(target), 'The target is still out of view.'),
  };
};
