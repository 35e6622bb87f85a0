// What a closed list shows of its choice: a value, a label or tags, in the control or beside it.
import { FIELDS } from '../../../protocol/roles';
import { collapse, fold } from '../../../protocol/text';
import { contains, flatParent, lineage } from '../../dom/tree';
import { namersOf } from '../../graph/aria';
import type { Item } from '../../graph/item';
import { publicValueOf, TYPED_INPUT } from '../../graph/state';
import { isRendered } from '../../graph/visibility';
import type { Page } from '../../page';

export interface Piece {
  element: Element;
  text: string;
}

const MOST_LEVELS = 6;
/** Room for a label above the control, and for a few rows of tags. */
const MOST_EXTRA_HEIGHT_PX = 100;
const LISTS = /^(?:listbox|menu|tree|dialog)$/;

/** How an element is built, which tags have in common. */
function buildOf(element: Element): string {
  return lineage(element)
    .slice(0, 2)
    .map((each) => `${each.localName}.${each.classList[0]}`)
    .join();
}

export class Display {
  readonly #widget: Element;

  constructor(
    private readonly page: Page,
    private readonly control: Element,
  ) {
    const tallest = control.getBoundingClientRect().height + MOST_EXTRA_HEIGHT_PX;
    const isRival = ({ node, entry }: Item) =>
      entry &&
      !contains(node, control) &&
      !contains(control, node) &&
      (FIELDS.has(entry.role) || /^(?:heading|checkbox|switch)$/.test(entry.role));
    const isBeyond = (each: Element) =>
      each.matches('body, form, tr, [role=row]') ||
      each.getBoundingClientRect().height > tallest ||
      page.graph.itemOf(each)?.where(isRival).next().value;
    const around = lineage(control).slice(0, MOST_LEVELS + 1);
    const end = around.findIndex((each) => each !== control && isBeyond(each));
    this.#widget = around.at(end < 0 ? -1 : end - 1) ?? control;
  }

  get value(): string {
    const field = this.control.querySelector(TYPED_INPUT) ?? this.control;
    return (field instanceof HTMLInputElement && publicValueOf(field, 'textbox')) || '';
  }

  /** The texts of the widget, without its label and its options. */
  pieces(options: Element[] = []): Piece[] {
    const labels = namersOf(this.control).filter(
      (each) => !contains(each, this.control) && !contains(this.control, each) && each.localName === 'label',
    );
    const skipped = new Set<Node>([...labels, ...options]);
    const texts = new Map<Element, string>();
    const visit = ({ node, look, words, children }: Item) => {
      if (skipped.has(node) || (LISTS.test(look?.role ?? '') && !contains(node, this.control))) return;
      const parent = words && flatParent(node);
      if (parent) texts.set(parent, (texts.get(parent) ?? '') + words);
      children.forEach(visit);
    };
    const item = this.page.graph.itemOf(this.#widget);
    if (item) visit(item);
    // The graph's words carry marks for kept white space.
    return [...texts]
      .map(([element, text]) => ({ element, text: collapse(text.replace(/\p{Cc}/gu, ' ')) }))
      .filter(({ text }) => text);
  }

  /** The pieces that name a known option, and those that are built like them. */
  tags(known: Set<string>, options: Element[]): Piece[] {
    const labels = new Set([...known].map(fold));
    const pieces = this.pieces(options).flatMap((piece) => {
      const parts = piece.text.split(/, ?/).filter(Boolean);
      const isList = !labels.has(fold(piece.text)) && parts.some((part) => labels.has(fold(part)));
      return isList ? parts.map((text) => ({ ...piece, text })) : piece;
    });
    const isKnown = ({ element, text }: Piece) => labels.has(fold(text)) || element.hasAttribute('data-value');
    const builds = new Set(pieces.filter(isKnown).map(({ element }) => buildOf(element)));
    // "+2" stands for tags that have no room.
    return pieces.filter(
      (piece) =>
        isKnown(piece) ||
        (builds.has(buildOf(piece.element)) && !/^\(?\+ ?\d/.test(piece.text) && /[\p{L}\p{N}]/u.test(piece.text)),
    );
  }

  /** The cross on a tag. */
  removerOf({ element, text }: Piece): Element | undefined {
    const words = (each: Element) => collapse(each.textContent.replace(/[×✕✖]/g, ''));
    const tag = lineage(element)
      .slice(0, 4)
      .findLast((each) => words(each) === text && !contains(each, this.control));
    const parts = this.page.graph
      .itemOf(tag ?? element)
      ?.where(
        ({ node, look }) =>
          look && !words(node as Element) && (node as Element).matches('button, a, svg, i, [role=button], [role=img]'),
      );
    return [...(parts ?? [])].map(({ node }) => node as Element).findLast(isRendered);
  }
}
