import type { Box, Header, Point } from '../messaging/frame';
import { Problem } from '../protocol/problem';
import type { Reach } from './actionability/reach';
import { elementAt } from './dom/tree';
import type { LiveGraph } from './graph/live-graph';
import { scrollerFor } from './input/scrolling';

const GREETING = 'uiap-bridge:frame:';

export function announceToParent(documentId: string): void {
  window.parent.postMessage(GREETING + documentId, '*');
}

function originIn(frame: HTMLIFrameElement): string {
  return frame.contentDocument ? window.origin : (URL.parse(frame.src)?.origin ?? 'null');
}

/**
 * Knows which document is in which frame element. Only a message's source can tell that in both browsers,
 * also across origins and inside shadow roots.
 */
export class ChildFrames {
  readonly #documents = new WeakMap<object, string>();

  constructor(
    private readonly graph: LiveGraph,
    onGreeting: () => void,
    signal: AbortSignal,
  ) {
    const listener = (event: MessageEvent) => {
      if (typeof event.data !== 'string' || !event.data.startsWith(GREETING) || !event.source) return;
      event.stopImmediatePropagation();
      this.#documents.set(event.source, event.data.slice(GREETING.length, GREETING.length + 32));
      onGreeting();
    };
    addEventListener('message', listener, { capture: true, signal });
  }

  /** The `documentId` of what a frame element shows. Where no content script has said, it is made up. */
  documentIn(frame: Node): string {
    const inside = (frame as HTMLIFrameElement).contentWindow;
    return (inside && this.#documents.get(inside)) ?? `${this.graph.ids.of(frame)}f`;
  }

  /** Brings a point of a child document into view, and gives it in this one's terms. Throws if it is covered. */
  locate(documentId: string, point: Point, reach: Reach): Point {
    const frame = this.#holders().find((each) => this.documentIn(each) === documentId);
    if (!frame)
      throw new Problem('target_not_interactable', 'The frame of the target is hidden.', { reason: 'hidden' });
    const translated = () => {
      const { x, y } = this.contentBoxOf(frame);
      const scale = frame.getBoundingClientRect().width / frame.offsetWidth;
      return { x: x + point.x * scale, y: y + point.y * scale };
    };
    const isClear = ({ x, y }: Point) => elementAt(x, y) === frame;
    if (!isClear(translated())) frame.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    if (!isClear(translated()))
      scrollerFor(frame, 'y').scrollBy({ top: translated().y - innerHeight / 2, behavior: 'instant' });
    if (isClear(translated())) return translated();
    reach.aimAt(frame);
    throw reach.refusal(frame, 'covered', 'is covered where the target is');
  }

  /** Where the frame's own viewport lies. */
  contentBoxOf(frame: HTMLIFrameElement): Box {
    const box = frame.getBoundingClientRect();
    const style = getComputedStyle(frame);
    const [top = 0, right = 0, bottom = 0, left = 0] = [
      style.paddingTop,
      style.paddingRight,
      style.paddingBottom,
      style.paddingLeft,
    ].map(Number.parseFloat);
    const scale = box.width / frame.offsetWidth;
    return {
      x: box.left + (frame.clientLeft + left) * scale,
      y: box.top + (frame.clientTop + top) * scale,
      width: (frame.clientWidth - left - right) * scale,
      height: (frame.clientHeight - top - bottom) * scale,
    };
  }

  list(): Header['frames'] {
    const { ids } = this.graph;
    return this.#holders().map((frame) => ({
      documentId: this.documentIn(frame),
      origin: originIn(frame),
      parentDocumentId: ids.documentId,
      holder: ids.of(frame),
    }));
  }

  #holders(): HTMLIFrameElement[] {
    return [...this.graph.catalog.byRole.get('iframe')].map(({ node }) => node as HTMLIFrameElement);
  }
}
