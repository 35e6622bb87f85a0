import type { Page } from '../page';

/** Follows an element through a re-render: it gives the element, or the one that took its role, name and row. */
export function successorOf(page: Page, element: Element): () => Element {
  const { instanceId } = page.resolver.describe({ node: element, by: 'instanceId' });
  return () => {
    const [successor, other] = element.isConnected ? [] : (page.references.resolve(instanceId) ?? []);
    return successor && !other ? (successor.node as Element) : element;
  };
}
