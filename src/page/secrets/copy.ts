// A copy of the page for selectors, which can test any text and attribute.
import { isElement } from '../dom/tree';
import { mask, maskUrl, showsSecret } from './mask';
import { isPieceOfSecret, spellsSecret } from './pieces';
import { isSecret, isSecretField, SENSITIVE } from './secrets';

const HARMLESS_ATTRIBUTE = /^(?:id|class|name|type|role|autocomplete|data-testid|data-uiap-(?!success).*)$/;
/** They hold markup or code, in which we could not tell a secret. */
const OPAQUE_ATTRIBUTE = /^(?:srcdoc|on.+)$/;
const OPAQUE_ELEMENT = 'script, noscript, iframe';

function isWithheld({ name, value, ownerElement }: Attr, inSecret: boolean): boolean {
  const isNaming = HARMLESS_ATTRIBUTE.test(name);
  if (isNaming && ownerElement?.localName === 'input') return false;
  if ((inSecret && !isNaming) || OPAQUE_ATTRIBUTE.test(name)) return true;
  return /[=%@]/.test(value) ? maskUrl(value) !== value || showsSecret(value) : showsSecret(value);
}

/** Gives `copy` the children of `root`. The map leads back from each element of the copy. */
export function copyWithoutSecrets(root: Document | ShadowRoot, copy: Document | DocumentFragment): Map<Node, Node> {
  const inert = copy.ownerDocument ?? (copy as Document);
  const originals = new Map<Node, Node>();

  function fill(original: Node, twin: Node, inSecret: boolean, isMute: boolean): void {
    for (const child of original.childNodes) {
      const { assignedSlot } = child as Element;
      const isInside = inSecret || Boolean(assignedSlot && isSecret(assignedSlot));
      const data = child.nodeType === Node.TEXT_NODE && !isInside && !isMute ? child.nodeValue : null;
      if (data && !isPieceOfSecret(child, data)) twin.appendChild(inert.createTextNode(mask(data)));
      if (!isElement(child)) continue;
      const own = twin.appendChild(inert.importNode(child));
      originals.set(own, child);
      const isHidden = isInside || child.matches(`${SENSITIVE}, input[type=hidden i]`) || isSecretField(child);
      for (const attribute of [...own.attributes])
        if (isWithheld(attribute, isHidden)) own.removeAttributeNode(attribute);
      fill(child, own, isHidden, isMute || child.matches(OPAQUE_ELEMENT) || spellsSecret(child));
    }
  }
  fill(root, copy, root instanceof ShadowRoot && isSecret(root.host), false);
  return originals;
}
