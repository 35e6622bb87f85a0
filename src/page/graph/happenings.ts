// What a graph update means to a person: a toast, a dialog, a failed validation.

import { DIALOGS } from '../../protocol/roles';
import type { WebSignal } from '../../protocol/signal';
import type { Change } from './catalog';
import { type Item, inReadingOrder } from './item';
import type { GraphUpdate } from './live-graph';

const TALLEST_TOAST = 200;

/** A small box that floats over the page is a toast, whatever its markup. */
function floatingBoxOf(item: Item): Element | undefined {
  const box = item.closest(({ look, node }) => look && getComputedStyle(node as Element).position === 'fixed')?.node as
    | Element
    | undefined;
  return box && box.getBoundingClientRect().height <= TALLEST_TOAST ? box : undefined;
}

/** The new words in each live region. With `orFloating`, also those in any box that looks like a toast. */
export function toastsIn(changes: Change[], orFloating = false): string[] {
  const regions = new Map<Element, Item[]>();
  for (const { before, after, item, moved } of changes) {
    if (!after?.name || (before?.name === after.name && !moved)) continue;
    const region = (item.look ?? item.parent?.look)?.inner.live ?? (orFloating ? floatingBoxOf(item) : undefined);
    if (region && !regions.get(region)?.push(item)) regions.set(region, [item]);
  }
  return [...regions.values()].map((items) =>
    inReadingOrder(items)
      .map(({ entry }) => entry?.name)
      .join(' '),
  );
}

export function dialogsIn(changes: Change[]): WebSignal[] {
  return changes.flatMap(({ before, after }): WebSignal[] => {
    const [was, is] = [before, after].map((entry) => entry && DIALOGS.has(entry.role));
    if (Boolean(was) === Boolean(is)) return [];
    return [is ? { kind: 'dialog.opened', name: after?.name } : { kind: 'dialog.closed', name: before?.name }];
  });
}

export function signalsIn({ elements, focus }: GraphUpdate): WebSignal[] {
  const ref = (value: string) => ({ by: 'instanceId', value }) as const;
  const invalid = elements.flatMap(({ before, after }): WebSignal[] =>
    after?.state?.invalid && !before?.state?.invalid
      ? [{ kind: 'validation.failed', name: after.name, text: after.state.error, target: ref(after.instanceId) }]
      : [],
  );
  return [
    ...toastsIn(elements).map((text): WebSignal => ({ kind: 'toast.contains', text })),
    ...dialogsIn(elements),
    ...invalid,
    ...(focus ? [{ kind: 'focus.changed' as const, target: focus.id ? ref(focus.id) : undefined }] : []),
  ];
}
