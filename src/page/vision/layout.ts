// What a screenshot must hide in this document, and where its frames are.
import type { Box, Layout } from '../../messaging/frame';
import { collapse } from '../../protocol/text';
import type { ChildFrames } from '../child-frames';
import { flatChildren, isElement } from '../dom/tree';
import { mask } from '../secrets/mask';
import { isSecretField, SENSITIVE } from '../secrets/secrets';

function boxesOf(node: Node): Box[] {
  const range = new Range();
  range.selectNodeContents(node);
  const rects = [...range.getClientRects(), ...(isElement(node) ? node.getClientRects() : [])];
  const shown = rects.filter(
    ({ right, bottom, left, top }) => right > 0 && bottom > 0 && left < innerWidth && top < innerHeight,
  );
  return shown.map(({ x, y, width, height }) => ({ x, y, width, height }));
}

function showsCardNumber(text: string): boolean {
  return mask(text) !== text.toWellFormed();
}

/** A number may be split over a few elements, one for each group of digits. */
function splitText(node: Node): string {
  const isSmall =
    isElement(node) &&
    node.childElementCount > 1 &&
    node.childElementCount < 6 &&
    !node.firstElementChild?.firstElementChild;
  const text = isSmall ? collapse(node.textContent) : '';
  return text.length < 60 ? text : '';
}

/** It walks the DOM, not the graph: what a dialog has set aside is out of the graph, but still in the picture. */
export function layoutOf(frames: ChildFrames, hasClosedRoot: (host: Element) => boolean): Layout {
  const layout: Layout = { width: innerWidth, height: innerHeight, hidden: [], frames: [] };
  function visit(node: Node, inSecret: boolean): void {
    const isField = node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement;
    const isSecret =
      inSecret ||
      (isElement(node)
        ? node.matches(`${SENSITIVE}, object, embed`) || isSecretField(node) || hasClosedRoot(node)
        : showsCardNumber(node.nodeValue ?? ''));
    const text = isField ? node.value : splitText(node);
    if (isSecret || showsCardNumber(text)) layout.hidden.push(...boxesOf(node));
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
  visit(document.documentElement, false);
  return layout;
}
