import type { Point } from '../../../messaging/frame';
import type { ArgsOf } from '../../../protocol/catalogue';
import { Problem } from '../../../protocol/problem';
import { shorten } from '../../../protocol/text';
import { comeToRest } from '../../actionability/stability';
import { contains, elementAt } from '../../dom/tree';
import type { Watch } from '../../evidence/watch';
import { textOf } from '../../graph/text';
import type { Destination } from '../../input/dragging';
import type { Axis } from '../../input/scrolling';
import type { Page } from '../../page';
import { dropsSecret } from '../../secrets/guards';
import { holdsSecret, isSecret } from '../../secrets/secrets';
import { elementOf } from '../../targets/resolver';
import { NOTHING_TO_DO, type PageAction, type Trigger, verdict } from '../plan';
import { axisOf, cardOf, cardsOf, handleOf } from './cards';
import { Outcome } from './outcome';

type Position = ArgsOf<'x.drag'>['position'];

/** Near enough to an edge to mean that side, and far enough in to be on the element. */
const EDGE = 0.15;
/** A drag must have begun before the page may scroll under it. */
const MOVES_BEFORE_SCROLLING = 3;
const HOLDS_SECRET = 'holds a secret, which may not be dragged';

function dropPoint(box: DOMRect, position: Position, axis: Axis, from: Point): Point {
  if (typeof position === 'object') return { x: box.left + position.x, y: box.top + position.y };
  const middle = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  if (!position) return middle;
  const share = position === 'before' ? EDGE : 1 - EDGE;
  // Straight along the list, because a step aside may mean nesting.
  return axis === 'x'
    ? { x: box.left + box.width * share, y: from.y > box.top && from.y < box.bottom ? from.y : middle.y }
    : { x: from.x > box.left && from.x < box.right ? from.x : middle.x, y: box.top + box.height * share };
}

/** Lists make room as the drag goes on. The place that was meant is where the zone was, unless the page scrolls. */
function destination(card: Element, zone: Element, position: Position, axis: Axis, from: Point): Destination {
  let box = zone.getBoundingClientRect();
  const offset = () => zone.getBoundingClientRect()[axis] - (zone.parentElement ?? zone).getBoundingClientRect()[axis];
  const start = offset();
  const comesFirst = card.parentElement === zone.parentElement && card.getBoundingClientRect()[axis] < box[axis];
  /** Which way the zone moves when the card is put on its wrong side. */
  const wrongWay = position === 'before' && comesFirst ? -1 : position === 'after' && !comesFirst ? 1 : 0;
  let correction: Point | undefined;
  let moves = 0;
  return (hasArrived) => {
    if (hasArrived && zone.isConnected && (offset() - start) * wrongWay > (axis === 'x' ? box.width : box.height) / 3)
      correction ??= dropPoint(zone.getBoundingClientRect(), undefined, axis, from);
    const { x, y } = dropPoint(box, position, axis, from);
    if (moves++ > MOVES_BEFORE_SCROLLING && (x < 0 || y < 0 || x > innerWidth || y > innerHeight)) {
      if (!zone.isConnected) throw new Problem('stale_target', 'The drop zone left the page during the drag.');
      zone.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
      box = zone.getBoundingClientRect();
    }
    const point = dropPoint(box, position, axis, from);
    return correction ? { ...point, [axis]: correction[axis] } : point;
  };
}

function holdsPoint(element: Element, { x, y }: Point): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
}

/** What lies at an offset from the zone, which need not be the zone. Out of view, only the zone's content is known. */
function landingOf(page: Page, zone: Element, offset: Point): Element {
  const point = dropPoint(zone.getBoundingClientRect(), offset, 'x', offset);
  const hit =
    elementAt(point.x, point.y) ?? [zone, ...zone.querySelectorAll('*')].findLast((each) => holdsPoint(each, point));
  if (hit) return page.reach.controlAround(hit) ?? hit;
  throw page.reach.misfit(zone, 'does not reach to that position. Name the element that is to take the drop');
}

function dropOn(page: Page, zone: Element): Trigger {
  const item = page.graph.itemOf(zone);
  return {
    control: zone,
    gesture: 'drop',
    option: page.resolver.identify(zone).name ?? shorten(item ? textOf(item) : '', 80),
  };
}

export const drag: PageAction<'x.drag'> = (page, target, { to, position }) => {
  const named = elementOf(page.resolver.only({ ref: to }, 'args.to').node);
  if (isSecret(target) || holdsSecret(target) || dropsSecret(target, named))
    throw page.reach.misfit(target, HOLDS_SECRET);
  page.reach.checkVisible(named);
  page.reach.checkUsable(target);
  const side = typeof position === 'string' ? position : undefined;
  const [card, zone] = side ? cardsOf(target, named) : [cardOf(target), named];
  const axis = axisOf(zone);
  const aim = page.reach.aimAt(handleOf(target) ?? target);
  const outcome = new Outcome(page, card, zone, position, axis);
  if (outcome.isInPlace && card.parentElement === zone.parentElement && card.role !== 'treeitem') return NOTHING_TO_DO;

  const landing = typeof position === 'object' ? landingOf(page, named, position) : named;
  if (landing !== named && dropsSecret(target, landing)) throw page.reach.misfit(target, HOLDS_SECRET);
  // What lies around the zone, or is being dragged, says nothing of the drop.
  const zones = contains(landing, named) || contains(card, landing) ? [named] : [named, landing];
  let watch: Watch | undefined;
  return {
    aim,
    triggers: [{ control: target, gesture: 'type' }, ...zones.map((each) => dropOn(page, each))],
    async run(hand) {
      await hand.drag(aim, destination(card, zone, position, axis, aim));
      // A card that was refused slides back.
      await comeToRest(hand.stroke);
      watch = hand.stroke.watch;
    },
    check: () => (watch ? outcome.judge(watch) : verdict(false, 'The drag did not end.')),
  };
};
