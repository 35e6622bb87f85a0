import type { Excerpt, ParamsOf } from '../../messaging/frame';
import type { ChildFrames } from '../child-frames';
import { excerptOf } from '../graph/excerpt';
import type { Page } from '../page';

/** A part of the graph for an agent, whose ids from then on mean what it shows. */
export async function tellExcerpt(
  { graph, references }: Page,
  frames: ChildFrames,
  request: ParamsOf<'excerpt'>,
): Promise<Excerpt> {
  const scope = request.scope && (references.itemOf(request.scope)?.entry?.instanceId ?? request.scope);
  const [excerpt, items] = await excerptOf(graph, frames, { ...request, scope });
  const freshIds = new Map<string | undefined, string>();
  for (const item of items) {
    const isRecycled = references.remember(item);
    const freshId = isRecycled && request.freshIds && references.freshIdFor(item);
    if (freshId) freshIds.set(item.entry?.instanceId, freshId);
  }
  if (freshIds.size === 0) return excerpt;
  const elements = excerpt.elements.map((each) =>
    typeof each === 'string' ? each : { ...each, freshId: freshIds.get(each.instanceId) },
  );
  return { ...excerpt, elements };
}
