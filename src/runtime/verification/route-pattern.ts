import { pathDecoded } from '../../protocol/percent';

const DEFAULT_PORT = /(?<=^http:.*):80$|(?<=^https:.*):443$/;

/** A glob, without the backtracking that a regular expression would bring. */
function fitsGlob(glob: string, text: string): boolean {
  const [first = '', ...rest] = glob.split('*');
  const last = rest.pop();
  if (last === undefined) return glob === text;
  let at = first.length;
  for (const part of rest) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}

function fitsPart(pattern: string, text: string): boolean {
  return /^:\w+$/.test(pattern) ? text !== '' : fitsGlob(pathDecoded(pattern), pathDecoded(text));
}

function fitsPath(pattern: string, path: string): boolean {
  const [wanted = [], given = []] = [pattern, path].map((each) => each.split('/').filter(Boolean));
  const isOpenEnded = /^\*+$/.test(wanted.at(-1) ?? '');
  return (
    (isOpenEnded ? given.length >= wanted.length : given.length === wanted.length) &&
    wanted.every((part, at) => fitsPart(part, given[at] ?? ''))
  );
}

function fitsPathAndQuery(pattern: string, address: string): boolean {
  const [[wantedPath = '', wantedQuery] = [], [path = '', query] = []] = [pattern, address].map((each) =>
    each.split(/\?(.*)/s),
  );
  const given = new URLSearchParams(query);
  const hasQuery = [...new URLSearchParams(wantedQuery)].every(([key, value]) =>
    given.getAll(key).some((each) => !value || fitsPart(value, each)),
  );
  return hasQuery && (!wantedPath || fitsPath(wantedPath, path));
}

/**
 * Whether an address fits a pattern such as `/videos/:id`, `/docs/*`, `?tab=2`, `#/inbox` or a whole URL.
 * What the pattern leaves out may be anything. A path also fits a route that an app keeps in the fragment.
 */
export function fitsRoute(pattern: string, address: string): boolean {
  const url = URL.parse(address);
  if (!url) return false;
  const [, origin, main = '', fragment] = /^(https?:\/\/[^/?#]+)?([^#]*)(?:#(.*))?$/is.exec(pattern) ?? [];
  const hashRoute = url.hash.replace(/^#!?/, '');
  if (origin && !fitsGlob(origin.toLowerCase().replace(DEFAULT_PORT, ''), url.origin)) return false;
  if (fragment !== undefined && !fitsPathAndQuery(fragment.replace(/^!/, ''), hashRoute)) return false;
  return (
    fitsPathAndQuery(main, url.pathname + url.search) ||
    (fragment === undefined && hashRoute.startsWith('/') && fitsPathAndQuery(main, hashRoute))
  );
}
