import type { Point } from '../../messaging/frame';
import type { PresentationHints } from '../../protocol/action';
import { OVERLAY_TAG } from '../graph/look';

const ACCENT = '#2563eb';
const GLIDE_MS = 450;
const LINGER_MS = 1800;
const MARGIN = 5;
const POINTER_SHAPE = 'polygon(0 0, 0 86%, 27% 66%, 47% 100%, 64% 93%, 45% 60%, 82% 60%)';

function part(parent: ParentNode, css: string): HTMLElement {
  const element = parent.appendChild(document.createElement('div'));
  // Set through the object model, which a page's content security policy does not restrict.
  element.style.cssText = `position: fixed; box-sizing: border-box; ${css}`;
  return element;
}

/** Shows the person what is about to happen (AR §2.3). It is display only: no hit test, graph or evidence sees it. */
export class Presenter {
  #host: HTMLElement | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isOutdated = () => false;
  #cursorAt: Point | undefined;

  /** Returns how long a person needs to follow it. Unless it `fades`, it stays until `hide`. */
  show(target: Element | undefined, hints: PresentationHints, fades: boolean): number {
    const { highlight = 'none', ghostCursor, narration, pace } = hints;
    const durationMs = pace === 'humanized' && !document.hidden ? GLIDE_MS : 0;
    if (highlight === 'none' && !ghostCursor && !narration) return durationMs;
    target?.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    const layer = this.#open();
    const box = target?.getBoundingClientRect();
    this.#isOutdated = () => JSON.stringify(target?.getBoundingClientRect()) !== JSON.stringify(box);
    if (box && highlight !== 'none') this.#frame(layer, box, highlight === 'spotlight');
    if (narration) this.#narrate(layer, narration, box);
    if (box && ghostCursor)
      this.#point(layer, { x: box.left + box.width / 2, y: box.top + box.height / 2 }, durationMs);
    if (fades) this.#timer = setTimeout(() => this.hide(), durationMs + LINGER_MS);
    return durationMs;
  }

  /** Once its target has moved or gone, it would point at something else. */
  hideIfOutdated(): void {
    if (this.#host && this.#isOutdated()) this.hide();
  }

  hide(): void {
    clearTimeout(this.#timer);
    this.#host?.remove();
    this.#host = undefined;
  }

  #open(): ShadowRoot {
    this.hide();
    const host = document.createElement(OVERLAY_TAG);
    host.style.cssText = 'all: initial !important; position: fixed !important; pointer-events: none !important';
    host.inert = true;
    host.popover = 'manual';
    const layer = host.attachShadow({ mode: 'closed' });
    this.#host = document.documentElement.appendChild(host);
    // The top layer is above modal dialogs too.
    host.showPopover();
    return layer;
  }

  #frame(layer: ShadowRoot, { left, top, width, height }: DOMRect, dimsTheRest: boolean): void {
    const shadow = `0 0 0 2px #fff${dimsTheRest ? ', 0 0 0 200vmax rgb(15 23 42 / 0.45)' : ''}`;
    const place = `left: ${left - MARGIN}px; top: ${top - MARGIN}px; width: ${width + 2 * MARGIN}px; height: ${height + 2 * MARGIN}px`;
    part(layer, `${place}; border: 3px solid ${ACCENT}; border-radius: 8px; box-shadow: ${shadow}`);
  }

  #narrate(layer: ShadowRoot, text: string, box: DOMRect | undefined): void {
    const edge = box && box.bottom > innerHeight - 140 ? 'top' : 'bottom';
    const caption = part(
      layer,
      `${edge}: 24px; left: 50%; translate: -50%; width: max-content; max-width: min(560px, 90vw); padding: 10px 16px;
      border-radius: 10px; background: #0f172a; color: #fff; font: 15px/1.4 system-ui, sans-serif;
      overflow-wrap: anywhere; unicode-bidi: isolate; box-shadow: 0 4px 16px rgb(0 0 0 / 0.3)`,
    );
    caption.textContent = text;
  }

  #point(layer: ShadowRoot, to: Point, durationMs: number): void {
    const from = this.#cursorAt ?? { x: innerWidth / 2, y: innerHeight / 2 };
    const glideMs = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : durationMs;
    const cursor = part(
      layer,
      `left: 0; top: 0; translate: ${from.x}px ${from.y}px; transition: translate ${glideMs}ms ease-in-out; filter: drop-shadow(0 0 1px #fff) drop-shadow(0 0 1px #fff)`,
    );
    part(cursor, `width: 20px; height: 26px; background: #0f172a; clip-path: ${POINTER_SHAPE}`);
    // Measuring fixes the start, from which the transition then runs.
    cursor.getBoundingClientRect();
    cursor.style.translate = `${to.x}px ${to.y}px`;
    this.#cursorAt = to;
  }
}
