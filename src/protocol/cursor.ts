// A graph's cursor is the last element given from each document.
import type { GraphElement } from './graph';

/** An element's id starts with its document's. */
export function documentOf(instanceId: string): string {
  return instanceId.split('-')[0] ?? '';
}

/** By document. */
export function placesIn(cursor = ''): Map<string, string> {
  return new Map(
    cursor
      .split(',')
      .filter(Boolean)
      .map((id) => [documentOf(id), id]),
  );
}

/** Where to go on after these elements, which followed the `earlier` cursor. */
export function cursorAfter(elements: GraphElement[], earlier: string | undefined): string {
  const places = placesIn(earlier);
  for (const { documentId, instanceId } of elements) places.set(documentId, instanceId);
  return [...places.values()].join(',');
}
