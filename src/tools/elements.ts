// The graph's elements as compact lines.
import type { ElementState, GraphElement, GraphScope, PageGraph } from '../protocol/graph';
import { CONTROLS, FIELDS } from '../protocol/roles';
import type { References } from './references';
import { mention, quote } from './text';

const LONGEST_TEXT = 1000;
const LONGEST_NAME = 200;
const MOST_IN_ROW = 24;
const LABELLED = new Set([...FIELDS, 'checkbox', 'radio', 'switch', 'listbox', 'group', 'radiogroup']);
/** A table that only lays out the page has whole sections in one row. */
const STARTS_LINE = /^(?:heading|group|radiogroup)$/;

const threeWay = (state: boolean | 'mixed' | undefined, on: string, off: string) =>
  state !== undefined && (state === 'mixed' ? 'mixed' : state ? on : off);

export function stateWords(state: ElementState = {}): string[] {
  const { textValue, error, sort, options, moreOptions } = state;
  return [
    textValue && `= ${quote(textValue, LONGEST_NAME)}`,
    state.redacted && 'secret',
    threeWay(state.enabled, 'enabled', 'disabled'),
    threeWay(state.checked, 'checked', 'unchecked'),
    threeWay(state.pressed, 'pressed', 'unpressed'),
    threeWay(state.expanded, 'expanded', 'collapsed'),
    ...(['selected', 'current', 'required'] as const).map((flag) => state[flag] && flag),
    threeWay(state.readonly, 'readonly', 'editable'),
    threeWay(state.busy, 'busy', 'ready'),
    threeWay(state.invalid, 'invalid', 'valid'),
    error && quote(error),
    sort && `sorted ${quote(sort, 20)}`,
    options && `options ${options.map((label) => quote(label, 40)).join(', ') || 'none'}`,
    moreOptions && `and ${moreOptions} more`,
  ].filter((word) => typeof word === 'string' && word !== '') as string[];
}

/** Plain text gets a reference only on request, or where it is cut and must be read. */
export function describe(element: GraphElement, references: References, refersToText = false): string {
  const { instanceId, role, name = '', stableId, state, risk } = element;
  const isText = role === 'text';
  if (isText && name && !state && !refersToText && name.length <= LONGEST_TEXT) return quote(name, LONGEST_TEXT);
  return [
    references.of(element.freshId ?? instanceId),
    mention(element, isText ? LONGEST_TEXT : LONGEST_NAME),
    !name && stableId && `id ${quote(stableId, 40)}`,
    // No other button has a value.
    role === 'button' && state?.textValue !== undefined && 'takes-files',
    ...stateWords(state),
    risk?.level === 'blocked' && 'not-for-agents',
  ]
    .filter(Boolean)
    .join(' ');
}

export function isSameRow(element: GraphElement | undefined, previous: GraphElement | undefined): boolean {
  return element?.rowId !== undefined && element.rowId === previous?.rowId && element.scopeId === previous.scopeId;
}

/** Text that a field beside it has as its name or its choice says nothing new, nor does a wrapper named as its control. */
export function isEcho({ role, name, state }: GraphElement, previous?: GraphElement, next?: GraphElement): boolean {
  if (role === 'generic') return name !== undefined && next?.name === name && CONTROLS.has(next.role);
  if (role !== 'text' || state) return false;
  const said =
    previous?.role === 'combobox' ? previous.state?.textValue : previous?.role === 'listitem' && previous.name;
  return said === name || [previous, next].some((each) => each && LABELLED.has(each.role) && each.name === name);
}

/** One piece of text for each element, with what goes before it: a row is one line, and a scope indents. */
export function* layOut(
  { elements, scopes }: Pick<PageGraph, 'elements' | 'scopes'>,
  references: References,
  refersToText = false,
): Generator<string> {
  const scopesById = new Map(scopes.map((scope) => [scope.scopeId, scope]));
  let open: GraphScope[] = [];
  let inRow = 0;
  let emptyCells = 0;
  for (const [at, element] of elements.entries()) {
    const chain = chainOf(element.scopeId, scopesById);
    const entered = chain.filter((scope, depth) => open[depth] !== scope);
    open = chain;
    emptyCells += element.emptyCellsBefore ?? 0;
    const headings = entered.map((scope) => {
      const isOwn = scope.scopeId === element.instanceId;
      const text = isOwn ? describe(element, references) : describeScope(scope, references);
      return `\n${' '.repeat(chain.indexOf(scope))}${text}:`;
    });
    const repeatsName = !refersToText && isEcho(element, elements[at - 1], elements[at + 1]);
    if (entered.at(-1)?.scopeId === element.instanceId || repeatsName) {
      if (headings.length > 0 || !isSameRow(element, elements[at - 1])) inRow = 0;
      yield headings.join('');
      continue;
    }
    if (STARTS_LINE.test(element.role) && inRow > 2) inRow = 0;
    inRow = inRow > 0 && inRow < MOST_IN_ROW && isSameRow(element, elements[at - 1]) ? inRow + 1 : 1;
    const lead = inRow > 1 ? ' | ' : `${headings.join('')}\n${' '.repeat(chain.length)}`;
    yield lead + '"" | '.repeat(emptyCells) + describe(element, references, refersToText);
    emptyCells = 0;
  }
}

function describeScope({ scopeId, kind, name }: GraphScope, references: References): string {
  return [references.of(scopeId), mention({ role: kind, name })].filter(Boolean).join(' ');
}

/** Outermost first. Of scopes that nest very deeply, only the innermost count. */
function chainOf(scopeId: string | undefined, scopes: Map<string, GraphScope>): GraphScope[] {
  const chain: GraphScope[] = [];
  for (let scope = scopes.get(scopeId ?? ''); scope && chain.length < 6; scope = scopes.get(scope.parentScopeId ?? ''))
    chain.unshift(scope);
  return chain;
}
