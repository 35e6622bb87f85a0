// Whether a drop took. A drag stirs up much that proves nothing: styles, states, announcements, the focus.

import type { Verdict } from '../../../messaging/frame';
import type { ArgsOf } from '../../../protocol/catalogue';
import { collapse } from '../../../protocol/text';
import { lineage } from '../../dom/tree';
import type { Watch } from '../../evidence/watch';
import { isRendered, overlap } from '../../graph/visibility';
import type { Axis } from '../../input/scrolling';
import type { Page } from '../../page';
import { verdict } from '../plan';
import { areTwins, neighbourOf } from './cards';

const SLACK_PX = 2;

const wordsOf = (element: Element) => collapse(element.textContent);

/** Gives the element, or the one that the page has drawn in its stead. */
function following(page: Page, element: Element): () => Element | undefined {
  const words = wordsOf(element);
  const isCopy = (node: Node) => node instanceof Element && areTwins(element, node) && wordsOf(node) === words;
  return () =>
    element.isConnected
      ? element
      : (page.graph.root.where(({ node }) => isCopy(node)).next().value?.node as Element | undefined);
}

/** Its box on the page, however that is scrolled. */
function placeOf(element: Element | undefined): number[] {
  if (!element || !isRendered(element)) return [];
  const { x, y, width, height } = element.getBoundingClientRect();
  const around = lineage(element).slice(1);
  const scrolled = (side: 'scrollLeft' | 'scrollTop') => around.reduce((sum, each) => sum + each[side], 0);
  return [x + scrolled('scrollLeft'), y + scrolled('scrollTop'), width, height];
}

export class Outcome {
  readonly #card: () => Element | undefined;
  readonly #zone: () => Element | undefined;
  readonly #place: number[];
  readonly #list: Element | null;
  readonly #words: string;
  readonly #zoneLook: string;
  readonly #isSorting: boolean;

  constructor(
    page: Page,
    card: Element,
    zone: Element,
    private readonly position: ArgsOf<'x.drag'>['position'],
    private readonly axis: Axis,
  ) {
    this.#card = following(page, card);
    this.#zone = following(page, zone);
    this.#place = placeOf(card);
    this.#list = card.parentElement;
    this.#words = wordsOf(card);
    this.#zoneLook = zone.getAttribute('class') ?? '';
    this.#isSorting = areTwins(card, zone);
  }

  /** Undefined where no side of a fellow card was asked for. */
  get isInPlace(): boolean | undefined {
    const zone = this.#zone();
    if (typeof this.position !== 'string' || !this.#isSorting || !zone) return undefined;
    const neighbour = neighbourOf(zone, this.position, this.axis);
    return (
      neighbour !== undefined &&
      (neighbour === this.#card() || (this.#words !== '' && wordsOf(neighbour) === this.#words))
    );
  }

  judge(watch: Watch): Verdict {
    const place = placeOf(this.#card());
    const hasMoved = this.#place.some((value, at) => !(Math.abs(value - (place[at] ?? Number.NaN)) <= SLACK_PX));
    const { isInPlace } = this;
    if (isInPlace !== undefined && (hasMoved || !isInPlace)) {
      const why = hasMoved
        ? `It moved, but is not right ${this.position} the other. Look at the order.`
        : 'It is still where it was.';
      return verdict(isInPlace, why, { applied: hasMoved });
    }
    if (this.#isOnWrongSide()) return verdict(false, `It is not ${this.position} the other.`, { applied: hasMoved });
    const { changes, routes } = watch.report();
    const { added, removed, updated = [], toasts, dialogs } = changes;
    const hasNewValue = updated.some(
      ({ role, state }) => role === 'text' || state?.textValue !== undefined || state?.sort,
    );
    const hasNewLook = !this.#isSorting && (this.#zone()?.getAttribute('class') ?? '') !== this.#zoneLook;
    const hasChanged =
      [added, removed, toasts, dialogs, routes].some((list) => list?.length) || hasNewValue || hasNewLook;
    if (hasMoved && !hasChanged && this.#hasStrayed())
      return verdict(false, 'The drop was not taken, but it changed places in its own list on the way.', {
        applied: true,
      });
    return verdict(hasMoved || hasChanged, 'It is still where it was, and nothing else shows that the drop was taken.');
  }

  #isOnWrongSide(): boolean {
    const [card, zone] = [this.#card(), this.#zone()];
    if (
      typeof this.position !== 'string' ||
      !card ||
      !zone ||
      !isRendered(card) ||
      zone.contains(card) ||
      card.contains(zone)
    )
      return false;
    const [own, other] = [card.getBoundingClientRect(), zone.getBoundingClientRect()];
    const isInLine =
      this.axis === 'y'
        ? own.left < other.right && own.right > other.left
        : own.top < other.bottom && own.bottom > other.top;
    return isInLine && own[this.axis] < other[this.axis] !== (this.position === 'before');
  }

  #hasStrayed(): boolean {
    const [card, zone] = [this.#card(), this.#zone()];
    if (!card || !zone || !isRendered(card) || card.parentElement !== this.#list || typeof this.position === 'object')
      return false;
    return zone.parentElement !== this.#list && !overlap(card, zone);
  }
}
