// A context menu's own words do not say what it is for.
import { shorten } from '../../../protocol/text';
import { closest, originOf } from '../../dom/tree';
import type { LiveGraph } from '../../graph/live-graph';
import { leadOf } from '../../graph/text';

const MENU = '[role=menu]';

/** Remembers the last right click, the agent's or the person's, until any input lands outside a menu. */
export class ContextMenu {
  #request: { event: Event; node: Node; earlierMenus: Node[] } | undefined;

  constructor(
    private readonly graph: LiveGraph,
    signal: AbortSignal,
  ) {
    const menus = () => {
      graph.sync();
      return [...graph.catalog.byRole.get('menu')].map(({ node }) => node);
    };
    const note = (event: Event) => {
      const node = originOf(event);
      if (event.type === 'contextmenu') this.#request = node && { event, node, earlierMenus: menus() };
      else if (this.#request && !(node && closest(node, MENU))) this.#request = undefined;
    };
    for (const type of ['contextmenu', 'pointerdown', 'keydown', 'click'])
      addEventListener(type, note, { capture: true, passive: true, signal });
  }

  /** The row or text that was right-clicked, if the page answered with a new menu and the element is in that. */
  subjectOf(element: Element | undefined): string | undefined {
    const request = this.#request;
    const menu = request?.event.defaultPrevented && element && closest(element, MENU);
    const item = menu && !request.earlierMenus.includes(menu) && this.graph.itemOf(request.node);
    if (!item) return undefined;
    const row = item.look?.inner.row;
    const text = leadOf((row && this.graph.itemOf(row)) || item) || item.entry?.name;
    return text ? shorten(text.trim().replace(/\s*[\n\t]\s*/g, ' · '), 200) : undefined;
  }
}
