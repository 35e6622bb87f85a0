import type { Point } from '../../messaging/frame';
import type { ArgsOf } from '../../protocol/catalogue';
import { Problem } from '../../protocol/problem';
import { shorten } from '../../protocol/text';
import { textOf } from '../graph/text';
import { holdsSecret, isSecret } from '../secrets/secrets';
import { elementOf } from '../targets/resolver';
import type { PageAction } from './plan';

/** Near enough to an edge to mean that side, and far enough in to be on the element. */
const EDGE = 0.2;

function dropPoint(zone: Element, box: DOMRect, position: ArgsOf<'x.drag'>['position']): Point {
  if (typeof position === 'object') return { x: box.left + position.x, y: box.top + position.y };
  const share = position === 'before' ? EDGE : position === 'after' ? 1 - EDGE : 0.5;
  const beside = (zone.nextElementSibling ?? zone.previousElementSibling)?.getBoundingClientRect();
  const isRow = beside !== undefined && Math.abs(beside.top - box.top) < Math.abs(beside.left - box.left);
  return { x: box.left + box.width * (isRow ? share : 0.5), y: box.top + box.height * (isRow ? 0.5 : share) };
}

export const drag: PageAction<'x.drag'> = (page, target, { to, position }) => {
  const zone = elementOf(page.resolver.only({ ref: to }, 'args.to').node);
  if (isSecret(target) || holdsSecret(target))
    throw page.reach.misfit(target, 'holds a secret, which may not be dragged');
  page.reach.checkVisible(zone);
  page.reach.checkUsable(target);
  const aim = page.reach.aimAt(target);
  const item = page.graph.itemOf(zone);
  const option = page.resolver.identify(zone).name ?? shorten(item ? textOf(item) : '', 80);
  return {
    aim,
    triggers: [
      { control: target, gesture: 'drop', option },
      { control: zone, gesture: 'type' },
    ],
    run(hand) {
      // Lists make room as the drag goes on. The place that was meant is where the zone was, unless the page scrolls.
      let box = zone.getBoundingClientRect();
      let moves = 0;
      return hand.drag(aim, () => {
        const { x, y } = dropPoint(zone, box, position);
        if (moves++ > 3 && (x < 0 || y < 0 || x > innerWidth || y > innerHeight)) {
          if (!zone.isConnected) throw new Problem('stale_target', 'The drop zone left the page during the drag.');
          zone.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
          box = zone.getBoundingClientRect();
        }
        return dropPoint(zone, box, position);
      });
    },
  };
};
