import { Problem } from '../../protocol/problem';
import { webUrl } from '../../protocol/url';
import { unlessGone } from '../tab/frame';
import { closedTo, type Tab } from '../tab/tab';
import { before } from '../time';
import { inPage } from './in-page';
import type { Operation, Preparer } from './operation';

/** A page that is too busy to say must not keep the tab from leaving it. */
export const ASKING_MS = 500;

export async function guardsUnsavedWork(tab: Tab): Promise<boolean> {
  const answers = [...tab.frames.values()].map((frame) =>
    before(Date.now() + ASKING_MS, frame.call('guardsUnsavedWork', null).catch(unlessGone)),
  );
  return (await Promise.all(answers)).includes(true);
}

/** Of a site that is not allowed, only the origin. */
function currentUrl(tab: Tab): URL | undefined {
  return tab.place.origin === 'null' ? undefined : webUrl(tab.route.url);
}

/** A URL, or a path on the tab's site. */
export function addressIn(tab: Tab, typed: string): URL {
  const url = webUrl(typed, currentUrl(tab)?.href);
  if (url) return url;
  throw new Problem('target_not_found', 'The tab is on no web page, so a path means nothing. Give a whole URL.', {
    reason: 'malformed',
  });
}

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

  const current = currentUrl(tab);
  const losesWork = !address?.trim().startsWith('#') && (await guardsUnsavedWork(tab));
  const loading = (start: (notAfter: number) => Promise<void>): Operation => ({
    effects: [],
    losesWork,
    expects: 'navigation',
    dispatch: (verification, notAfter) => verification.cause(notAfter, () => start(notAfter)),
  });
  if (history) {
    const { top, place } = tab;
    const go = async (notAfter: number) => {
      // Which page it reloads or leaves is what was judged.
      if ((top && tab.top !== top) || tab.place.origin !== place.origin)
        throw new Problem('stale_target', 'The tab has moved on meanwhile.', { reason: 'changed' });
      await tab.controls.go(history, notAfter);
    };
    const isReload = history === 'reload';
    return { ...loading(go), url: isReload ? current : undefined, mayRepost: isReload && place.isPosted };
  }

  const url = addressIn(tab, address ?? '');
  // Going to the fragment that is shown already loads nothing.
  if (url.hash && url.href === current?.href) return { ...loading(async () => {}), inert: true, expects: 'nothing' };
  if (url.hash && url.origin === current?.origin) tab.top?.tell('expectAddress', url.href);
  return { ...loading(() => tab.controls.navigate(url.href)), url };
};
