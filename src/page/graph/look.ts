// What an element's style and attributes mean for the graph, before any name is computed.

import {
  ALWAYS_LISTED,
  CONTROLS,
  FIELDS,
  LABELLED_BY_TEXT,
  LISTED_IF_NAMED,
  LIVE_REGIONS,
  ROWS,
  SCOPES,
} from '../../protocol/roles';
import { isTag } from '../dom/tree';
import { mask } from '../secrets/mask';
import { SENSITIVE } from '../secrets/secrets';
import { isEditingHost, roleOf } from './aria';
import { impliedRole, isLineNumber } from './conventions';
import { isOutOfSight, standInFor } from './visibility';

/** What an element hands down to everything in it. */
export interface Context {
  scope?: Element;
  row?: Element;
  /** The live region or toast. */
  live?: Element;
  /** The nearest box that hides its overflow. */
  clipper?: Element;
  /** Text here is a control's name or value, and is not listed by itself. */
  absorbed?: boolean;
  inControl?: boolean;
  pointer?: boolean;
  transparent?: boolean;
  /** In a wrapper that is there only to keep an input out of sight. */
  tucked?: boolean;
  /** Hidden from assistive technology, yet in plain sight. */
  decorative?: boolean;
  secret?: boolean;
  disabled?: boolean;
  risk?: 'confirm' | 'blocked';
}

export interface Look {
  role: string;
  /** `always` and `named` put it in the graph; `possible` keeps it out, though a target can find it. */
  listing: 'always' | 'named' | 'possible' | 'never';
  /** How it breaks the text around it. `none` is not rendered, and neither is anything in it. */
  flow: 'inline' | 'cell' | 'block' | 'none';
  stableId?: string;
  /** Nothing in it is read. */
  leaf?: boolean;
  /** It is hidden, and a person uses its label or widget. */
  standsBehind?: boolean;
  closedShadow?: boolean;
  /** The white space between its children is not drawn. */
  dropsBlanks?: boolean;
  inner: Context;
}

export const OVERLAY_TAG = 'uiap-bridge-overlay';
export const HOVER_MARK = 'data-uiap-bridge-hover';
export const FOCUSABLE = 'a[href], button, input:not([type=hidden]), select, textarea, [tabindex], [contenteditable]';

const UNRENDERED = new Set(`head script style template noscript link meta title desc defs ${OVERLAY_TAG}`.split(' '));
const LEAVES = new Set(
  'input select textarea img iframe frame canvas video audio object embed progress meter'.split(' '),
);
const TOAST_CLASS = /(?:^|[\s_-])(?:toast(?:ify|r)?|snackbar|notification|notice|flash|alert)(?:$|[\s_-])/i;
const TABLE_PART = /^table(?:-row|-\w+-group)?$/;
const PLAIN_TEXT = /^(?:|paragraph|strong|emphasis|code|mark|time|term|definition)$/;
const CLICKABLE_BY_NAME = /^(?:generic|cell|gridcell|columnheader|rowheader)$/;
const LONGEST_CLICKABLE_NAME = 120;
const TRAITS = ['role', 'listing', 'flow', 'stableId', 'leaf', 'standsBehind', 'closedShadow', 'dropsBlanks'] as const;
const HIDDEN: Look = { role: '', listing: 'never', flow: 'none', inner: {} };

export function stableIdOf(element: Element): string | undefined {
  const id = element.getAttribute('data-uiap-id') || element.getAttribute('data-testid') || element.getAttribute('id');
  // A field's id may well be "password1", and so may the password.
  return id ? (element.localName === 'input' ? id : mask(id)) : undefined;
}

export function isUnrendered(element: Element): boolean {
  return UNRENDERED.has(element.localName);
}

export function readLook(
  element: Element,
  style: CSSStyleDeclaration,
  around: Context,
  hasClosedRoot: (host: Element) => boolean,
): Look {
  const hasAttributes = element.hasAttributes();
  if (hasAttributes && isSetAside(element)) return HIDDEN;
  const { display } = style;
  const tag = element.localName;
  if (!display || display === 'none' || around.tucked || isOutOfSight(element, style, display))
    return hiddenLook(element, around);

  let inner = inherit(element, style, around, hasAttributes);
  if (inner.decorative && hasAttributes && isLineNumber(element)) return HIDDEN;
  let role = inner.decorative ? '' : roleOf(element);
  if ((!role || role === 'listitem') && hasAttributes && !inner.decorative) role = impliedRole(element, style) ?? role;
  const isClickable = !CONTROLS.has(role) && !inner.decorative && seemsClickable(element, role, around, inner);
  if (isClickable && PLAIN_TEXT.test(role)) role = 'generic';
  const isControl = CONTROLS.has(role);
  const closedShadow = hasClosedRoot(element);

  if (SCOPES.has(role) || closedShadow || (hasAttributes && element.hasAttribute('data-uiap-scope'))) {
    inner = { ...inner, scope: element };
  }
  if (ROWS.has(role)) inner = { ...inner, row: element };
  if (LIVE_REGIONS.has(role) || (hasAttributes && isLive(element))) inner = { ...inner, live: element };
  if (isControl) inner = { ...inner, inControl: true };
  if (absorbsText(element, role, isClickable)) inner = { ...inner, absorbed: true };
  else if (inner.absorbed && role === 'group') inner = { ...inner, absorbed: false, inControl: false };

  const look: Look = {
    role,
    listing: listingOf(element, role, isClickable, around),
    flow: flowOf(tag, display),
    stableId: hasAttributes ? stableIdOf(element) : undefined,
    leaf: LEAVES.has(tag) || (tag === 'svg' && !element.querySelector('text, a, foreignObject, [role], [tabindex]')),
    dropsBlanks: TABLE_PART.test(display),
    inner,
  };
  if (closedShadow) look.closedShadow = true;
  if (hasAttributes && style.contentVisibility === 'hidden') look.leaf = true;
  if (look.listing === 'never' || (style.visibility === 'visible' && !inner.transparent)) return look;
  if (standInFor(element) && !around.transparent) return { ...look, standsBehind: true };
  // A row's transparent buttons show when a pointer comes, and an editor's field is transparent for good.
  const isUsable = isControl && style.visibility === 'visible' && style.pointerEvents !== 'none';
  if (isUsable && (inner.row || (FIELDS.has(role) && !around.transparent))) return look;
  return { ...look, listing: isUsable ? 'possible' : 'never', role: isUsable ? role : '' };
}

/** Pages set the rest aside while a dialog is open. `aria-hidden` text with no control in it is still read. */
function isSetAside(element: Element): boolean {
  if (element.hasAttribute('inert')) return true;
  return (
    element.getAttribute('aria-hidden') === 'true' &&
    element.querySelector(`:is(${FOCUSABLE}):not([tabindex="-1"])`) !== null
  );
}

function hiddenLook(element: Element, around: Context): Look {
  if (around.transparent || around.decorative || element.ariaHidden === 'true') return HIDDEN;
  const only = element.childNodes.length === 1 ? element.firstElementChild : null;
  if (only && standInFor(only))
    return { role: '', listing: 'never', flow: 'inline', inner: { ...declared(element, around), tucked: true } };
  if (!standInFor(element)) return HIDDEN;
  const inner = declared(element, around);
  return {
    role: roleOf(element),
    listing: 'always',
    flow: 'inline',
    stableId: stableIdOf(element),
    leaf: true,
    standsBehind: true,
    inner,
  };
}

function inherit(element: Element, style: CSSStyleDeclaration, around: Context, hasAttributes: boolean): Context {
  let inner = hasAttributes ? declared(element, around) : around;
  const pointer = style.cursor === 'pointer';
  if (pointer !== (inner.pointer ?? false)) inner = { ...inner, pointer };
  // What is fading in is as good as there.
  if (Number(style.opacity) < 0.05 && !element.getAnimations().some(({ playState }) => playState === 'running')) {
    inner = { ...inner, transparent: true };
  }
  const { overflow } = style;
  const isPage = overflow !== 'visible' && (element === document.body || element === document.documentElement);
  if (/^(?:hidden|clip)$/.test(overflow) && !isPage) return { ...inner, clipper: element };
  const escapes = inner.clipper && (overflow !== 'visible' || /^(?:absolute|fixed)$/.test(style.position));
  return escapes ? { ...inner, clipper: undefined } : inner;
}

function declared(element: Element, around: Context): Context {
  let inner = around;
  if (element.matches(SENSITIVE)) inner = { ...inner, secret: true };
  if (element.getAttribute('aria-hidden') === 'true') inner = { ...inner, decorative: true };
  if (element.hasAttribute('disabled') || element.getAttribute('aria-disabled') === 'true')
    inner = { ...inner, disabled: true };
  const risk = declaredRisk(element);
  return risk && inner.risk !== 'blocked' ? { ...inner, risk } : inner;
}

export function declaredRisk(element: Element): Context['risk'] {
  const level = element.getAttribute('data-uiap-risk')?.trim().toLowerCase();
  return level === 'confirm' || level === 'blocked' ? level : undefined;
}

function isLive(element: Element): boolean {
  return (
    /^(?:polite|assertive)$/.test(element.getAttribute('aria-live') ?? '') ||
    TOAST_CLASS.test(element.getAttribute('class') ?? '')
  );
}

/** From the surest sign down: a handler, dragging, a pointer cursor of its own, a stop for the Tab key. */
function seemsClickable(element: Element, role: string, around: Context, inner: Context): boolean {
  if (element.localName === 'canvas') return true;
  if (!element.hasAttributes() && (around.pointer || !inner.pointer)) return false;
  if (element === document.body || element === document.documentElement) return false;
  if (element.hasAttribute('onclick') || element.getAttribute('draggable') === 'true') return true;
  if (around.inControl || (isTag(element, 'label') && element.control)) return false;
  if (inner.pointer && !around.pointer) return true;
  // A menu's wrapper takes the focus for its keys.
  return !role && element.getAttribute('tabindex') === '0' && element.firstElementChild?.role !== 'menu';
}

function absorbsText(element: Element, role: string, isClickable: boolean): boolean {
  if (FIELDS.has(role))
    return (
      role !== 'slider' && (role !== 'combobox' || isEditingHost(element) || !element.querySelector('[role=listbox]'))
    );
  if (element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby')) return false;
  if (LABELLED_BY_TEXT.has(role)) return true;
  return (
    isClickable && CLICKABLE_BY_NAME.test(role) && (element.textContent ?? '').trim().length <= LONGEST_CLICKABLE_NAME
  );
}

function listingOf(element: Element, role: string, isClickable: boolean, around: Context): Look['listing'] {
  if (isClickable || ALWAYS_LISTED.has(role) || element.getAttribute('aria-busy') === 'true') return 'always';
  if (!role) return element.hasAttributes() && element.matches(SENSITIVE) && !around.absorbed ? 'always' : 'never';
  if (role === 'img') return around.absorbed ? 'never' : 'named';
  if (LISTED_IF_NAMED.has(role)) return 'named';
  const hasState =
    /^(?:row|gridcell|columnheader|separator)$/.test(role) &&
    element.matches('[aria-selected], [aria-expanded], [aria-sort], [tabindex]');
  return hasState ? 'always' : 'never';
}

function flowOf(tag: string, display: string): Look['flow'] {
  if (display === 'table-cell') return 'cell';
  return tag !== 'br' && (display.startsWith('inline') || display === 'contents' || display === 'ruby')
    ? 'inline'
    : 'block';
}

export function isSameContext(a: Context, b: Context): boolean {
  return (
    a === b ||
    (Object.keys({ ...a, ...b }) as (keyof Context)[]).every((key) => (a[key] || false) === (b[key] || false))
  );
}

export function isSameLook(a: Look, b: Look): boolean {
  return a === b || (TRAITS.every((key) => a[key] === b[key]) && isSameContext(a.inner, b.inner));
}
