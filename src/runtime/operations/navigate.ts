import { Problem } from '../../protocol/problem';
import { webUrl } from '../../protocol/url';
import { routeOf } from '../tab/snapshot';
import { closedTo } from '../tab/tab';
import { inPage } from './in-page';
import type { Operation, Preparer } from './operation';

export const navigate: Preparer<'nav.navigate'> = async (attempt) => {
  const { tab, target, args } = attempt;
  const address = args.url ?? (target?.ref?.by === 'route' ? target.ref.value : undefined);
  const { history } = args;
  if (address === undefined && !history) {
    if (target) return inPage(attempt);
    throw new Problem(
      'target_required',
      'nav.navigate needs args.url, args.history, or a link or route as its target.',
    );
  }
  if (tab.place.access === 'gone') throw closedTo(tab.place);

  const current = webUrl(routeOf(tab).url);
  const loading = (start: () => Promise<void>): Operation => ({
    effects: [],
    expects: 'navigation',
    dispatch: (verification) => verification.cause(start),
  });
  if (history) {
    const isReload = history === 'reload' && tab.place.access === 'allowed';
    return {
      ...loading(() => tab.controls.go(history)),
      url: isReload ? current : undefined,
      mayRepost: isReload && tab.place.isPosted,
    };
  }

  const url = webUrl(address ?? '', current?.href);
  if (!url)
    throw new Problem('target_not_found', 'The tab is on no web page, so a path means nothing. Give a whole URL.', {
      reason: 'malformed',
    });
  // Going to the fragment that is shown already loads nothing.
  if (url.hash && url.href === current?.href) return { ...loading(async () => {}), inert: true, expects: 'nothing' };
  return { ...loading(() => tab.controls.navigate(url.href)), url };
};
