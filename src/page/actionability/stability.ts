import { lineage } from '../dom/tree';
import type { Noise } from '../evidence/noise';
import type { Stroke } from '../input/stroke';

const MOVES = /^(?:transform|translate|scale|rotate|top|left|right|bottom|inset|margin|(?:max|min)?(?:height|width)$)/i;
/** A script that moves something writes its style at least this often. */
const FRAME_GAP_MS = 50;
const REST_MS = 500;

/** The effect of an animation that is running and will end. */
function passingEffectOf({ effect, playState }: Animation): KeyframeEffect | undefined {
  if (playState !== 'running' || !(effect instanceof KeyframeEffect)) return undefined;
  return Number.isFinite(Number(effect.getComputedTiming().endTime)) ? effect : undefined;
}

function movesIt(animation: Animation): boolean {
  const effect = passingEffectOf(animation);
  if (!effect || effect.pseudoElement) return false;
  return effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => MOVES.test(property)));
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
  return document.getAnimations().flatMap((animation) => {
    const target = passingEffectOf(animation)?.target;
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
