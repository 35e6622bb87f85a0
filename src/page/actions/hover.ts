import type { PageAction } from './plan';

export const hover: PageAction<'x.hover'> = (page, target) => {
  const aim = page.reach.aimAt(target);
  return {
    aim,
    countsIncidentals: true,
    run: (hand) => hand.stroke.act(() => hand.hover(aim)),
  };
};
