import { bestNamed, fold, hasWords } from '../../protocol/text';
import { nameOfItem } from '../graph/describe';
import type { Item } from '../graph/item';
import type { LiveGraph } from '../graph/live-graph';
import { containersOf, foldedTextOf, piecesOf } from '../graph/rows';

/** Roles that agents and pages mix up. They are tried only when the role asked for finds nothing. */
const KINDRED: Record<string, string[]> = {
  textbox: ['searchbox'],
  searchbox: ['textbox'],
  dialog: ['alertdialog'],
  image: ['img'],
  cell: ['gridcell'],
  gridcell: ['cell'],
};

export function currentName(item: Item): string {
  return item.entry ? (item.entry.name ?? '') : item.look?.listing === 'named' ? '' : nameOfItem(item);
}

/** Those whose nearest container shows `within`; failing that, those with a wider container of their own that does. */
function narrowByContainer(candidates: Item[], within: string): Item[] {
  const words = fold(within);
  const shows = (container: Item | undefined) => container !== undefined && hasWords(foldedTextOf(container), words);
  let pairs = candidates
    .map((item) => ({ item, container: containersOf(item).next().value }))
    .filter(({ container }) => shows(container));
  if (pairs.length === 0) {
    const chains = candidates.map((item) => ({ item, containers: [...containersOf(item)] }));
    const holders = Map.groupBy(
      chains.flatMap(({ containers }) => containers),
      (container) => container,
    );
    const isOwn = (container: Item) => holders.get(container)?.length === 1 && !holdsRows(container);
    pairs = chains
      .map(({ item, containers }) => ({ item, container: containers.filter(isOwn).find(shows) }))
      .filter(({ container }) => container);
  }
  const exact = pairs.filter(
    ({ container }) => container && piecesOf(container).some((piece) => fold(piece) === words),
  );
  return (exact.length > 0 ? exact : pairs).map(({ item }) => item);
}

/** A list is no card: its text belongs to its rows, which may just lack the control. */
function holdsRows(container: Item): boolean {
  const kinds = container.children
    .filter((child) => child.look && piecesOf(child).length > 0)
    .map(({ node }) => `${node.nodeName} ${(node as Element).getAttribute('class')}`);
  return !container.look?.role && kinds.length > 1 && new Set(kinds).size === 1;
}

/** A clickable row and the clickable label in it are one thing to a person. */
function innermost(matches: Item[]): Item[] {
  const all = new Set(matches);
  const outer = new Set(
    matches.map((item) => item.parent?.closest((each) => all.has(each) && currentName(each) === currentName(item))),
  );
  return matches.filter((item) => !outer.has(item));
}

export function bySemantics(
  graph: LiveGraph,
  { role, name, within }: { role: string; name?: string | undefined; within?: string | undefined },
  isInScope: (item: Item) => boolean,
): { matches: Item[]; closeness: number } {
  let best = { matches: [] as Item[], closeness: 0 };
  for (const each of [role, ...(Object.hasOwn(KINDRED, role) ? (KINDRED[role] ?? []) : [])]) {
    let candidates = [...graph.catalog.byRole.get(each)].filter(isInScope);
    if (within?.trim()) {
      const named = name === undefined ? candidates : candidates.filter((item) => currentName(item) === name);
      const narrowed = narrowByContainer(named, within);
      candidates =
        narrowed.length > 0 || name === undefined
          ? narrowed
          : narrowByContainer(
              candidates.filter((item) => bestNamed([item], name, currentName).closeness > 0),
              within,
            );
    }
    best = name === undefined ? { matches: candidates, closeness: 1 } : bestNamed(candidates, name, currentName);
    if (each === 'generic') best.matches = innermost(best.matches);
    if (best.matches.length > 0) break;
  }
  return best;
}
