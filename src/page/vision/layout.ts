// What a screenshot must hide in this document, and where its frames are.
import type { Box, Layout } from '../../messaging/frame';
import type { ChildFrames } from '../child-frames';
import { flatChildren, isElement } from '../dom/tree';
import { nameOf, roleOf } from '../graph/aria';
import { drawsSecret } from '../secrets/pieces';
import { isSecretField, isTyped, rememberIfNamedSecret, SENSITIVE } from '../secrets/secrets';

function boxesOf(node: Node): Box[] {
  const range = new Range();
  range.selectNodeContents(node);
  const rects = [...range.getClientRects(), ...(isElement(node) ? node.getClientRects() : [])];
  const shown = rects.filter(
    ({ right, bottom, left, top }) => right > 0 && bottom > 0 && left < innerWidth && top < innerHeight,
  );
  return shown.map(({ x, y, width, height }) => ({ x, y, width, height }));
}

/** The graph finds these too, but may not have been read. It is a walk of its own, since a value may show above its field. */
function noteLabelledSecrets(node: Node): void {
  if (!isElement(node)) return;
  if (isTyped(node)) rememberIfNamedSecret(node, roleOf(node), nameOf(node, false, true) || node.placeholder);
  for (const child of flatChildren(node)) noteLabelledSecrets(child);
}

/** It walks the DOM, not the graph: what a dialog has set aside is out of the graph, but still in the picture. */
export function layoutOf(frames: ChildFrames, hasClosedRoot: (host: Element) => boolean): Layout {
  const layout: Layout = { width: innerWidth, height: innerHeight, hidden: [], frames: [] };
  function visit(node: Node, inSecret: boolean): void {
    const isSecret =
      inSecret ||
      (isElement(node) && (node.matches(`${SENSITIVE}, object, embed`) || isSecretField(node) || hasClosedRoot(node)));
    if (isSecret || drawsSecret(node)) layout.hidden.push(...boxesOf(node));
    if (!isElement(node)) return;
    if (node.matches('iframe, frame')) {
      const [box] = boxesOf(node);
      if (box)
        layout.frames.push({
          documentId: frames.documentIn(node),
          box,
          content: frames.contentBoxOf(node as HTMLIFrameElement),
        });
    } else if (!node.matches('script, style, head')) for (const child of flatChildren(node)) visit(child, isSecret);
  }
  noteLabelledSecrets(document.documentElement);
  visit(document.documentElement, false);
  return layout;
}
