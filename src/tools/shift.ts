// A list that keeps its nodes and rewrites their words seems to gain or lose its last row, whichever one it was.
import type { Changes } from '../client';

interface Named {
  role: string;
  name?: string | undefined;
}

/** Those of `some` for which `others` has no element of the same name left. */
function without(some: Named[], others: Named[]): Named[] {
  const left = others.map(({ name }) => name);
  return some.filter(({ name }) => {
    const at = left.indexOf(name);
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}

/** What has really come and gone, if words have moved between a row that stays and one that came or went. */
export function shiftIn({ added = [], updated = [], removed = [], omitted }: Changes) {
  const renamed = updated.filter(({ formerName }) => formerName !== undefined);
  const former = renamed.map(({ role, formerName }) => ({ role, name: formerName }));
  const share = (some: Named[], others: Named[]) =>
    some.some(({ name = '' }) => /\p{L}/u.test(name) && others.some((other) => other.name === name));
  if (omitted || !(share(removed, renamed) || share(added, former))) return undefined;
  const [came, went] = [
    [...renamed, ...added.map(({ role, name, state }) => ({ role, name: name ?? state?.textValue }))],
    [...former, ...removed],
  ];
  return { fresh: without(came, went).flatMap(({ name }) => name ?? []), gone: without(went, came) };
}
