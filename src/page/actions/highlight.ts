import { PASSED, type PageAction } from './plan';

export const highlight: PageAction<'ui.highlight'> = (page, target) => {
  page.reach.checkVisible(target);
  let isShown = false;
  return {
    check() {
      if (!isShown) page.presenter.show(target, { highlight: 'outline' }, true);
      isShown = true;
      return PASSED;
    },
  };
};
