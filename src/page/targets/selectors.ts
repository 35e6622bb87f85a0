// CSS and XPath can test attribute values and text, so they run on a copy of the page that has no secrets.
import type { Selector } from '../../messaging/frame';
import { isElement } from '../dom/tree';
import type { LiveGraph } from '../graph/live-graph';
import { copyWithoutSecrets } from '../secrets/copy';

type Root = Document | ShadowRoot;

function rootsOf(graph: LiveGraph): Root[] {
  return [
    document,
    ...[...graph.root.where(({ node }) => (node as Element).shadowRoot)].flatMap(
      ({ node }) => (node as Element).shadowRoot ?? [],
    ),
  ];
}

function searchCopy(root: Root, search: (copy: Document | DocumentFragment) => Node[]): Element[] {
  const inert = document.implementation.createHTMLDocument();
  inert.replaceChildren();
  const copy = root instanceof Document ? inert : inert.createDocumentFragment();
  const originals = copyWithoutSecrets(root, copy);
  return search(copy).flatMap(
    (node) => (originals.get(isElement(node) ? node : (node.parentNode ?? node)) as Element | undefined) ?? [],
  );
}

export function isMalformed({ kind, text }: Selector): boolean {
  const empty = new Document();
  try {
    if (kind === 'css') empty.querySelector(text);
    else empty.evaluate(text, empty, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return false;
  } catch {
    return true;
  }
}

export function stableIdSelector(id: string): string {
  const value = CSS.escape(id);
  return `[data-uiap-id="${value}"], [data-testid="${value}"], [id="${value}"]`;
}

/** For selectors of our own making, which test no content. */
export function queryAll(graph: LiveGraph, css: string): Element[] {
  return rootsOf(graph).flatMap((root) => [...root.querySelectorAll(css)]);
}

export function byCss(graph: LiveGraph, css: string): Element[] {
  const testsValues = /[[\\]/.test(css);
  return testsValues
    ? rootsOf(graph).flatMap((root) => searchCopy(root, (copy) => [...copy.querySelectorAll(css)]))
    : queryAll(graph, css);
}

export function byXpath(xpath: string): Element[] {
  return searchCopy(document, (copy) => {
    const result = (copy as Document).evaluate(xpath, copy, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: result.snapshotLength }, (_, at) => result.snapshotItem(at) as Node);
  });
}
