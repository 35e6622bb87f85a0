import { lineage } from '../dom/tree';
import type { Noise } from '../evidence/noise';
import type { Stroke } from '../input/stroke';

const MOVES = /^(?:transform|translate|scale|rotate|top|left|right|bottom|inset|margin|(?:max|min)?(?:height|width)$)/i;
/** A script that moves something writes its style at least this often. */
const FRAME_GAP_MS = 50;
const REST_MS = 500;

function movesIt(animation: Animation): boolean {
  const { effect } = animation;
  if (animation.playState !== 'running' || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
  const ends = Number.isFinite(Number(effect.getComputedTiming().endTime));
  return ends && effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => MOVES.test(property)));
}

/** Whether anything on the page is sliding or growing. */
function isAnimating(): boolean {
  return !document.hidden && document.getAnimations().some(movesIt);
}

/** Waits for what the input has set sliding. */
export async function comeToRest(stroke: Stroke): Promise<void> {
  await stroke.until(() => !stroke.watch.isSettling && !isAnimating(), REST_MS);
}

/** What floats over the page and is fading or sliding now, as a list does that has just been opened or closed. */
export function panelsInTransit(): Element[] {
  return document.getAnimations().flatMap(({ effect, playState }) => {
    const ends = playState === 'running' && Number.isFinite(Number(effect?.getComputedTiming().endTime));
    const target = ends && effect instanceof KeyframeEffect ? effect.target : null;
    const isPlaced = (each: Element) => /^(?:absolute|fixed)$/.test(getComputedStyle(each).position);
    return target && lineage(target).slice(0, 2).some(isPlaced) ? target : [];
  });
}

/** Tells whether an element is on the move. It measures over time only when something suggests so. */
export class Stability {
  readonly #seen = new WeakMap<Element, { box: string; since: number }>();

  constructor(private readonly noise: Noise) {}

  isMoving(element: Element): boolean {
    // Nothing moves in a hidden tab, and its animations may never start.
    if (document.hidden) return false;
    const around = lineage(element);
    if (around.some((each) => each.getAnimations().some(movesIt))) return true;
    if (!around.some((each) => this.noise.isRestyledWithin(each, FRAME_GAP_MS))) return false;

    const box = JSON.stringify(element.getBoundingClientRect());
    const seen = this.#seen.get(element);
    if (seen?.box !== box) this.#seen.set(element, { box, since: performance.now() });
    return seen?.box !== box || performance.now() - seen.since < FRAME_GAP_MS;
  }
}
