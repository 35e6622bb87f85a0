import { SyntheticHand } from '../input/synthetic-hand';
import type { PageAction } from './plan';

export const hover: PageAction<'x.hover'> = (page, target) => {
  const aim = page.reach.aimAt(target);
  return {
    aim,
    countsIncidentals: true,
    async run(hand) {
      await hand.stroke.act(() => hand.hover(aim));
      if (hand instanceof SyntheticHand) hand.stroke.act(() => page.cssHover.begin(aim.element));
    },
  };
};
