// Turns items into the elements and scopes of the graph.

import type { GraphElement, GraphScope } from '../../protocol/graph';
import { DIALOGS, FIELDS, LABELLED_BY_TEXT, LISTED_IF_NAMED, SCOPES } from '../../protocol/roles';
import { collapse, shorten } from '../../protocol/text';
import { holdsSecret, isSecret, rememberIfNamedSecret, textWithoutSecrets } from '../secrets/secrets';
import { nameOf, tidyName } from './aria';
import type { Ids } from './ids';
import { ariaOf } from './internals';
import type { Item } from './item';
import { labelsOf } from './labels';
import type { Context, Look } from './look';
import { looseLabelOf } from './loose-labels';
import { stateOf } from './state';
import { leadOf, textOf } from './text';

const LONGEST_SUMMARY = 80;
const NAMED_BY_VISIBLE_TEXT = /^(?:|generic|row|cell|gridcell|columnheader|rowheader|listitem|paragraph|treeitem)$/;

/** Whether a change below the element can change its entry. */
export function dependsOnContent({ role, listing }: Look): boolean {
  return (
    listing !== 'never' &&
    (LABELLED_BY_TEXT.has(role) ||
      FIELDS.has(role) ||
      NAMED_BY_VISIBLE_TEXT.test(role) ||
      DIALOGS.has(role) ||
      role === 'listbox')
  );
}

/** The name by which the graph lists an item, and by which a target finds it. */
export function nameOfItem(item: Item): string {
  const { look } = item;
  const element = item.node as Element;
  if (!look) return item.entry?.name ?? '';
  if (look.inner.secret && !FIELDS.has(look.role)) return '';
  if (NAMED_BY_VISIBLE_TEXT.test(look.role) && !element.hasAttribute('aria-labelledby'))
    return nameByVisibleText(item, look);
  const isForm = look.role === 'form' && !element.hasAttributes();
  const name = isForm ? '' : nameOf(element, LABELLED_BY_TEXT.has(look.role), look.standsBehind);
  return (LABELLED_BY_TEXT.has(look.role) ? withoutUnslottedText(name, item) : name) || fallbackName(item, look);
}

/** ivya counts a custom element's own text where its shadow root draws something else, as `<relative-time>` does. */
function withoutUnslottedText(name: string, item: Item): string {
  let shown = name;
  for (const { node } of item.where((each) => each !== item && each.look && (each.node as Element).shadowRoot)) {
    const text = node.firstChild?.nodeType === Node.TEXT_NODE ? (node.firstChild as Text) : undefined;
    const unslotted = text && !text.assignedSlot ? tidyName(text.data) : '';
    if (unslotted && shown !== unslotted) shown = collapse(shown.replace(unslotted, ''));
  }
  return shown;
}

function nameByVisibleText(item: Item, look: Look): string {
  const element = item.node as Element;
  const label = element.getAttribute('aria-label');
  // A tree item's name leaves out the items below it.
  const parts = look.role === 'treeitem' ? item.children.filter((child) => !child.where(isGroup).next().value) : [item];
  const isWhole = look.listing === 'never' || look.inner.absorbed;
  const shown = label || parts.map(isWhole ? textOf : leadOf).join(' ');
  const text = tidyName(shown || element.getAttribute('title') || iconName(element));
  return isWhole ? text : shorten(text, LONGEST_SUMMARY);
}

function isGroup(item: Item): boolean {
  return item.look?.role === 'group';
}

function iconName(element: Element): string {
  const icon = holdsSecret(element) ? null : element.querySelector('[alt], [aria-label]');
  return icon?.getAttribute('alt') ?? icon?.getAttribute('aria-label') ?? '';
}

/** What a person would call a control that the page left without a name. */
function fallbackName(item: Item, { role, inner }: Look): string {
  const element = item.node as Element;
  if (inner.secret) return '';
  if (element.localName.includes('-')) {
    const labels = labelsOf(element)
      .filter((label) => !isSecret(label))
      .map(textWithoutSecrets);
    const name = tidyName(ariaOf(element, 'aria-label') ?? labels.join(' '));
    if (name) return name;
  }
  if (DIALOGS.has(role)) return item.where((each) => each.look?.role === 'heading').next().value?.entry?.name ?? '';
  if (LABELLED_BY_TEXT.has(role)) return tidyName(textOf(item));
  if (!FIELDS.has(role)) return '';
  const hint = ['placeholder', 'aria-placeholder', 'data-placeholder']
    .map((each) => element.getAttribute(each))
    .find(Boolean);
  const label = hint ? undefined : looseLabelOf(element);
  return tidyName(hint ?? (label && !isSecret(label) ? textWithoutSecrets(label) : ''));
}

/** One literal takes less memory than fields that are added later. */
function placed(ids: Ids, node: Node, role: string, name: string, { scope, row }: Context): GraphElement {
  return {
    instanceId: ids.of(node),
    documentId: ids.documentId,
    role,
    scopeId: scope && ids.ofScope(scope),
    rowId: row && ids.of(row),
    name: name || undefined,
  };
}

/** Any element item as the graph would list it. */
export function describeElement(ids: Ids, item: Item, look: Look): GraphElement {
  const node = item.node as Element;
  const role = look.role || (look.inner.secret ? 'text' : 'generic');
  const name = nameOfItem(item);
  const element = placed(ids, node, role, name, look.inner);
  rememberIfNamedSecret(node, role, name);
  const state = stateOf(node, role);
  if (look.stableId) element.stableId = look.stableId;
  if (state || look.inner.secret) element.state = look.inner.secret ? { ...state, redacted: true } : state;
  if (look.inner.risk && !LISTED_IF_NAMED.has(role)) element.risk = { level: look.inner.risk };
  return element;
}

/** A run of text. A block's first run takes the block's id, which outlives the text node. */
export function describeText(ids: Ids, owner: Item, textItem: Item, name: string): GraphElement {
  const element = placed(ids, owner.node, 'text', name, textItem.parent?.look?.inner ?? {});
  if (owner.look?.stableId) element.stableId = owner.look.stableId;
  return element;
}

export function describeScope(ids: Ids, item: Item, look: Look): GraphScope {
  const element = item.node as Element;
  const parent = item.parent?.look?.inner.scope;
  const scope: GraphScope = {
    scopeId: ids.ofScope(element),
    documentId: ids.documentId,
    kind: SCOPES.has(look.role) ? look.role : 'region',
  };
  const name = item.entry?.name ?? element.getAttribute('data-uiap-scope');
  if (name) scope.name = name;
  if (parent) scope.parentScopeId = ids.ofScope(parent);
  if (look.closedShadow) scope.opaque = 'closed_shadow';
  return scope;
}
