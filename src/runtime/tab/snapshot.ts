// The graph of a whole tab, put together from its frames.
import type { Excerpt } from '../../messaging/frame';
import { cursorAfter, placesIn } from '../../protocol/cursor';
import { Fault } from '../../protocol/fault';
import type { GraphElement, PageGraph, StateRequest } from '../../protocol/graph';
import { Problem } from '../../protocol/problem';
import { before, LATE } from '../time';
import { type Frame, FrameGone } from './frame';
import { type Tab, unresponsive } from './tab';

export const PATIENCE_MS = 20_000;
/** A page that is still being parsed gets this long before we give what there is. */
const LOADING_MS = 2000;
/** One stuck frame must not hold up the rest. */
const FRAME_PATIENCE_MS = 3000;

async function excerptsOf(
  tab: Tab,
  top: Frame,
  { scope, query, cursor, emptyCells, freshIds, maxElements: max }: StateRequest,
): Promise<Map<string, Excerpt>> {
  const places = placesIn(cursor);
  const excerpts = new Map<string, Excerpt>();
  const asked = new Set<Frame>();
  async function ask(frame: Frame, inScope: string | undefined): Promise<void> {
    asked.add(frame);
    const call = frame.call('excerpt', {
      after: places.get(frame.documentId),
      scope: inScope,
      query,
      emptyCells,
      freshIds,
      max,
    });
    const excerpt = await before(
      Date.now() + (frame === top ? PATIENCE_MS : FRAME_PATIENCE_MS),
      frame === top ? call : call.catch(() => LATE),
    );
    if (typeof excerpt === 'symbol' && frame === top) throw unresponsive();
    if (typeof excerpt === 'symbol') return;
    excerpts.set(frame.documentId, excerpt);
    const ids = excerpt.lacksScope
      ? frame.header.frames.map(({ documentId }) => documentId)
      : excerpt.elements.filter((each) => typeof each === 'string');
    const children = ids.flatMap((id) => tab.frames.get(id) ?? []).filter((child) => !asked.has(child));
    await Promise.all(children.map((child) => ask(child, excerpt.lacksScope ? inScope : undefined)));
  }
  await ask(top, scope);
  if ([...places.keys()].some((id) => !tab.frames.has(id)) || [...excerpts.values()].some(({ lost }) => lost)) {
    throw new Fault('bad_request', 'payload.cursor: the page has changed at the cursor. Start again without one.', {
      field: 'payload.cursor',
    });
  }
  return excerpts;
}

function compose(
  excerpts: Map<string, Excerpt>,
  { cursor, maxElements }: StateRequest,
): Pick<PageGraph, 'scopes' | 'elements' | 'truncated'> {
  const [first] = [...excerpts].filter(([, { lacksScope }]) => !lacksScope);
  if (!first)
    throw new Fault('bad_request', 'payload.scope: the page has no such scope. Take one from the graph.', {
      field: 'payload.scope',
    });
  const parts: Excerpt[] = [];
  const elements: GraphElement[] = [];
  let omitted = 0;
  function add(documentId: string): void {
    const excerpt = excerpts.get(documentId);
    if (!excerpt || parts.includes(excerpt)) return;
    parts.push(excerpt);
    for (const each of excerpt.elements) {
      if (typeof each === 'string') add(each);
      else if (elements.length >= maxElements) omitted++;
      else elements.push(each);
    }
    omitted += excerpt.omitted;
  }
  add(first[0]);
  const estimated = parts.some((part) => part.estimated) || undefined;
  return {
    scopes: parts.flatMap(({ scopes }) => scopes),
    elements,
    truncated: omitted > 0 ? { omitted, estimated, cursor: cursorAfter(elements, cursor) } : undefined,
  };
}

export async function snapshotOf(tab: Tab, request: StateRequest): Promise<PageGraph> {
  const until = Date.now() + PATIENCE_MS;
  const frame = (rest: Pick<PageGraph, 'scopes' | 'elements'>): PageGraph => ({
    revision: tab.revision,
    route: tab.route,
    focus: tab.focused()?.header.focus,
    documents: tab.documents(),
    ...rest,
  });
  for (;;) {
    try {
      const top = await tab.entered(until);
      const loadedBy = Date.now() + LOADING_MS;
      while (top.header.loading && !top.isGone && Date.now() < loadedBy) await tab.stirring(loadedBy);
      return frame(compose(await excerptsOf(tab, top, request), request));
    } catch (error) {
      if (error instanceof FrameGone) continue;
      if (!(error instanceof Problem)) throw error;
      if (error.error.detail?.reason === 'not_allowed') return frame({ scopes: [], elements: [] });
      throw new Fault(
        error.error.code === 'internal_runtime_error' ? 'internal_error' : 'runtime_unavailable',
        error.message,
      );
    }
  }
}
