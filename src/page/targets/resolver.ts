// Which element a target means (AR §8).
import type { Findings } from '../../messaging/frame';
import { Problem } from '../../protocol/problem';
import { CONTROLS, LABELLED_BY_TEXT } from '../../protocol/roles';
import type { ActionTarget, ResolvedTarget, TargetRef } from '../../protocol/target';
import { ambiguous, notFound } from '../../protocol/target-problems';
import { bestNamed, isNamed, mention } from '../../protocol/text';
import { byCustomName } from '../app/app';
import { contains, elementAt, focusedElement, isElement, lineage } from '../dom/tree';
import { nameOf, roleOf, withAriaCaches } from '../graph/aria';
import { scopeItem } from '../graph/excerpt';
import { type Item, inReadingOrder } from '../graph/item';
import type { LiveGraph } from '../graph/live-graph';
import { stableIdOf } from '../graph/look';
import { rowTextOf } from '../graph/rows';
import { maskUrl } from '../secrets/mask';
import { isSecret } from '../secrets/secrets';
import type { References } from './references';
import { byCss, byXpath, queryAll, stableIdSelector } from './selectors';
import { bySemantics, currentName } from './semantic';

export interface Match {
  /** A text node where the target is a run of text. */
  node: Node;
  by: ResolvedTarget['by'];
  score: number;
}

/** What each sign is worth (AR §8.2). Nearness to the focus orders look-alikes, but cannot lift one to the next rank. */
const WORTH = {
  ownRef: 1000,
  visible: 400,
  nameCloseness: 100,
  reachable: 40,
  listed: 20,
  defaultAction: 10,
  nearFocus: 1,
};
const RANK = 10;
const MOST_CANDIDATES = 10;
const MOST_SIMILAR = 5;

export function elementOf(node: Node): Element {
  return lineage(node)[0] ?? document.documentElement;
}

/** Of nodes that share a stable id, those that declare it for agents, else for tests, else all. */
function mostDeliberate(nodes: Node[]): Node[] {
  const declaring = (name: string) => nodes.filter((node) => isElement(node) && node.getAttribute(name));
  return ['data-uiap-id', 'data-testid'].map(declaring).find(({ length }) => length > 0) ?? nodes;
}

/** Whether a link may be found by its address, which would otherwise confirm a guess. */
function isOpenLink(link: Element, address: string): boolean {
  return maskUrl(address) === address && !isSecret(link);
}

export class Resolver {
  constructor(
    private readonly graph: LiveGraph,
    private readonly references: References,
    private readonly modal: () => Element | undefined,
  ) {}

  /** The matches that share the best rank, best first. */
  find(target: ActionTarget): Match[] {
    return withAriaCaches(() => {
      const { ref, expectedRole, expectedName } = target;
      const isInScope = this.#scopeTest([target.expectedScopeId, ref?.by === 'semantic' ? ref.scope : undefined]);
      let matches = ref ? this.#byRef(ref, isInScope) : [];
      if (matches.length > 0) matches = this.#asExpected(matches, target);
      else if (expectedRole && expectedName !== undefined) {
        const within = ref?.by === 'semantic' ? ref.within : undefined;
        matches = this.#byRef({ by: 'semantic', role: expectedRole, name: expectedName, within }, isInScope, 0);
      }
      return this.#best(matches);
    });
  }

  /** The one element that a target means. `field` names where in the request a second target stood. */
  only(target: ActionTarget, field?: string): Match {
    const matches = this.find(target);
    const [match] = matches;
    if (match && matches.length === 1) return match;
    const { error } = match
      ? ambiguous(matches.length, this.findings(matches).candidates)
      : notFound(target, this.#similar(target));
    throw Problem.of(field ? { ...error, message: `${field}: ${error.message}` } : error);
  }

  findings(matches: Match[]): Findings {
    const score = Math.floor((matches[0]?.score ?? 0) / RANK);
    return {
      score,
      count: matches.length,
      candidates: matches.slice(0, MOST_CANDIDATES).map((match) => this.describe(match)),
    };
  }

  /** Also notes that the agent has been told of it. */
  describe(match: Pick<Match, 'node' | 'by'>): ResolvedTarget {
    const described = this.#describe(match);
    const item = this.graph.itemOf(match.node);
    if (!item) return described;
    this.references.remember(item, item.entry ?? described);
    return { ...described, freshId: this.references.freshIdFor(item) };
  }

  #describe({ node, by }: Pick<Match, 'node' | 'by'>): ResolvedTarget {
    const { ids } = this.graph;
    const item = this.graph.itemOf(node);
    const scope = (item?.look ?? item?.parent?.look)?.inner.scope;
    return {
      by,
      instanceId: item?.entry?.instanceId ?? ids.of(node),
      stableId: isElement(node) ? stableIdOf(node) : item?.entry?.stableId,
      documentId: ids.documentId,
      scopeId: scope && ids.ofScope(scope),
      ...this.identify(node),
      within: item && rowTextOf(item),
    };
  }

  identify(node: Node): { role: string; name: string | undefined } {
    const item = this.graph.itemOf(node);
    if (item && item.look?.flow !== 'none') {
      return {
        role: item.entry?.role ?? (item.look?.role || 'generic'),
        name: currentName(item).slice(0, 500).toWellFormed() || undefined,
      };
    }
    const element = elementOf(node);
    const role = roleOf(element);
    return { role: role || 'generic', name: nameOf(element, LABELLED_BY_TEXT.has(role), true) || undefined };
  }

  /** Controls that bear the name under another role, or the row's words and so may open it, and then a few of the role. */
  #similar({ ref }: ActionTarget): ResolvedTarget[] {
    if (ref?.by !== 'semantic') return [];
    const { byRole } = this.graph.catalog;
    const controls = byRole.withAny([...CONTROLS, 'generic']);
    const words = ref.within || ref.name;
    const named = words ? bestNamed(controls, words, currentName).matches : [];
    return [...new Set([...named, ...byRole.get(ref.role)])].slice(0, MOST_SIMILAR).map((item) => ({
      ...this.#describe({ node: item.node, by: 'semantic' }),
      freshId: this.references.freshIdFor(item),
    }));
  }

  #scopeTest(ids: (string | undefined)[]): (node: Node) => boolean {
    const scopes = ids.filter((id) => id !== undefined).map((id) => scopeItem(this.graph, id));
    if (scopes.some((scope) => scope?.look?.closedShadow)) {
      throw new Problem(
        'closed_shadow_unavailable',
        'The scope is a closed shadow root, which cannot be read or touched. Hand this step to the person with x.handoff.',
      );
    }
    return (node) => scopes.every((scope) => scope && contains(scope.node, node));
  }

  #byRef(ref: TargetRef, isInScope: (node: Node) => boolean, worth = WORTH.ownRef): Match[] {
    const as = (by: Match['by'], nodes: Node[], score = worth + 3 * WORTH.nameCloseness) =>
      nodes.filter(isInScope).map((node) => ({ node, by, score }));
    const nodesOf = (items: Iterable<Item>) => [...items].map(({ node }) => node);
    switch (ref.by) {
      case 'stableId': {
        const shown = this.graph.catalog.byStableId.get(ref.value);
        const any = () =>
          queryAll(this.graph, stableIdSelector(ref.value)).filter((each) => stableIdOf(each) === ref.value);
        return as('stableId', mostDeliberate((shown.size > 0 ? nodesOf(shown) : any()).filter(isInScope)));
      }
      case 'instanceId':
        return as('instanceId', nodesOf(this.#byInstance(ref.value, ref.asFirstShown)));
      case 'semantic': {
        const { matches, closeness } = bySemantics(this.graph, ref, ({ node }) => isInScope(node));
        return matches.map(({ node }) => ({ node, by: 'semantic', score: worth + closeness * WORTH.nameCloseness }));
      }
      case 'scope':
        this.#scopeTest([ref.value]);
        return as('semantic', nodesOf([scopeItem(this.graph, ref.value) ?? []].flat()));
      case 'route': {
        const address = URL.parse(ref.value.trim(), location.href)?.href;
        return as(
          'semantic',
          nodesOf(this.graph.catalog.byRole.get('link'))
            .filter((link) => (link as HTMLAnchorElement).href === address && isOpenLink(link as Element, address))
            .slice(0, 1),
        );
      }
      case 'custom':
        return as('annotation', byCustomName(ref.value));
      case 'point':
        return as('runtimeHint', [elementAt(ref.x, ref.y) ?? []].flat());
      case 'annotation': {
        const tests = Object.entries({ meaning: ref.meaning, action: ref.defaultAction }).filter(([, value]) => value);
        return as(
          'annotation',
          queryAll(
            this.graph,
            tests.map(([name, value]) => `[data-uiap-${name}="${CSS.escape(value ?? '')}"]`).join(''),
          ),
        );
      }
      case 'runtimeHint': {
        const found = ref.css ? byCss(this.graph, ref.css) : [];
        return as('runtimeHint', found.length === 0 && ref.xpath ? byXpath(ref.xpath) : found);
      }
    }
  }

  #byInstance(id: string, asFirstShown: boolean | undefined): Item[] {
    const items = this.references.resolve(id, asFirstShown);
    if (items && items.length !== 1) {
      throw new Problem(
        'stale_target',
        `${id} is gone or shows something else now, and no one element has its role, name and row. Get the graph again.`,
      );
    }
    return items ?? [];
  }

  #asExpected(matches: Match[], { expectedRole, expectedName }: ActionTarget): Match[] {
    if (!expectedRole && expectedName === undefined) return matches;
    const fitting = matches.filter(({ node }) => {
      const { role, name = '' } = this.identify(node);
      return (!expectedRole || role === expectedRole) && (expectedName === undefined || isNamed(name, expectedName));
    });
    if (fitting.length > 0 || !matches[0]) return fitting;
    const found = this.describe(matches[0]);
    const expected = mention({ role: expectedRole ?? 'element', name: expectedName });
    throw new Problem('target_not_found', `The ref finds ${mention(found)}, not the expected ${expected}.`, {
      reason: 'contradicted',
      found,
    });
  }

  #best(matches: Match[]): Match[] {
    if (matches.length === 0) return matches;
    const modal = this.modal();
    const focused = focusedElement();
    const near = focused && this.graph.itemOf(focused)?.look?.inner.row;
    for (const match of matches) {
      const item = this.graph.itemOf(match.node);
      const look = item?.look ?? item?.parent?.look;
      if (look && look.flow !== 'none') match.score += WORTH.visible;
      if (look?.listing !== 'possible') match.score += WORTH.listed;
      if (!modal || contains(modal, match.node)) match.score += WORTH.reachable;
      if (match.by === 'semantic' && isElement(match.node) && match.node.hasAttribute('data-uiap-action'))
        match.score += WORTH.defaultAction;
      if (near && look?.inner.row === near) match.score += WORTH.nearFocus;
    }
    const rank = matches.reduce((most, { score }) => Math.max(most, Math.floor(score / RANK)), 0);
    const best = matches.filter(({ score }) => Math.floor(score / RANK) === rank);
    if (best.length === 1) return best;
    const places = new Map(
      inReadingOrder(best.flatMap(({ node }) => this.graph.itemOf(node) ?? [])).map(({ node }, at) => [node, at]),
    );
    return best.sort((a, b) => b.score - a.score || (places.get(a.node) ?? 0) - (places.get(b.node) ?? 0));
  }
}
