// Whether a person could use an element, and where they would press it (AR §9).
import type { Point } from '../../messaging/frame';
import { Problem } from '../../protocol/problem';
import { CONTROLS } from '../../protocol/roles';
import { mention, shorten } from '../../protocol/text';
import { closest, contains, elementAt, lineage } from '../dom/tree';
import { isEditingHost } from '../graph/aria';
import { labelsOf } from '../graph/labels';
import type { LiveGraph } from '../graph/live-graph';
import { isDisabled } from '../graph/state';
import { textOf } from '../graph/text';
import { isRendered, standInFor } from '../graph/visibility';
import type { Resolver } from '../targets/resolver';
import { topModal } from './modal';
import type { Stability } from './stability';

/** A point in the viewport, and the element that a pointer there would hit. */
export interface Aim extends Point {
  element: Element;
}

const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.04, 0.1],
  [0.96, 0.9],
] as const;
const OVERLYING = 'dialog, [role=dialog], [role=alertdialog], [role=listbox], [role=menu]';
const SCROLL_PLACES = ['center', 'end', 'start'] as const;

/** Points on the parts of an element that lie in the viewport, the most natural first. */
function* spotsOn(element: Element): Generator<Point> {
  const range = new Range();
  range.selectNodeContents(element);
  const own = [...element.getClientRects()].filter(({ width, height }) => width > 0 && height > 0);
  for (const box of (own.length > 0 ? own : [...range.getClientRects()]).slice(0, 3)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width > 0 && height > 0)
      for (const [across, down] of SPOTS) yield { x: left + width * across, y: top + height * down };
  }
}

export class Reach {
  constructor(
    private readonly graph: LiveGraph,
    private readonly resolver: Resolver,
    private readonly stability: Stability,
  ) {}

  /** A refusal that waiting may cure. */
  refusal(element: Element, reason: string, why: string, detail?: object): Problem {
    return new Problem('target_not_interactable', `The ${mention(this.resolver.identify(element))} ${why}.`, {
      reason,
      ...detail,
    });
  }

  /** A refusal that waiting cannot cure. */
  misfit(element: Element, why: string): Problem {
    return this.refusal(element, 'wrong_kind', why);
  }

  checkVisible(element: Element): void {
    const look = this.graph.itemOf(element)?.look;
    if (look && look.flow !== 'none' && (look.standsBehind || getComputedStyle(element).visibility === 'visible'))
      return;
    const isInert = closest(element, '[inert], [aria-hidden=true]') && element.checkVisibility();
    throw isInert
      ? this.refusal(element, 'inert', 'is in a part of the page that is set aside, as behind a dialog')
      : this.refusal(element, 'hidden', 'is hidden');
  }

  checkUsable(element: Element): void {
    this.checkVisible(element);
    const modal = topModal(this.graph);
    if (modal?.matches(':modal') && !contains(modal, element)) throw this.#covered(element, modal);
    this.checkEnabled(element);
  }

  checkEnabled(element: Element): void {
    const control = closest(element, 'button, input, select, textarea') ?? element;
    if (!isDisabled(control)) return;
    const cause = control.matches('[disabled], [aria-disabled=true]')
      ? undefined
      : closest(control, '[disabled], [aria-disabled=true]');
    const disabledBy = cause && this.resolver.identify(cause);
    throw this.refusal(
      element,
      'disabled',
      `is disabled${disabledBy ? ` by the ${mention(disabledBy)} around it` : ''}`,
      { disabledBy },
    );
  }

  /** For what takes keys rather than a pointer. A floating label may lie over it, but a modal dialog may not. */
  checkFocusable(element: Element): void {
    this.checkUsable(element);
    const modal = topModal(this.graph);
    if (modal && !contains(modal, element)) this.aimAt(element);
  }

  checkEditable(field: Element): void {
    this.checkFocusable(field);
    const isLocked =
      field.getAttribute('aria-readonly') === 'true' || (field.hasAttribute('readonly') && !isEditingHost(field));
    if (isLocked) throw this.refusal(field, 'readonly', 'is read-only');
  }

  /** Scrolls the element clear if need be, and finds where a pointer would reach it. */
  aimAt(element: Element): Aim {
    this.checkVisible(element);
    const isBehind =
      this.graph.itemOf(element)?.look?.standsBehind || (element instanceof HTMLInputElement && !isRendered(element));
    const face = (isBehind && standInFor(element)) || element;
    if (this.stability.isMoving(face)) throw this.refusal(element, 'moving', 'is still moving');

    let { aim, cover } = this.#hitTest(element, face);
    for (const block of aim ? [] : SCROLL_PLACES) {
      face.scrollIntoView({ block, inline: 'center', behavior: 'instant' });
      ({ aim, cover } = this.#hitTest(element, face));
      if (aim) break;
    }
    if (aim) return aim;
    if (!cover) throw this.refusal(element, 'hidden', 'has no size, or cannot be scrolled into view');
    if (getComputedStyle(face).pointerEvents === 'none')
      throw this.refusal(element, 'no_pointer', 'takes no pointer input');
    throw this.#covered(element, cover);
  }

  aimToPress(element: Element): Aim {
    this.checkUsable(element);
    const aim = this.aimAt(element);
    // A press on a label or widget may not reach the hidden input, but the input's own click always works.
    const isNativeChoice = element instanceof HTMLInputElement && /^(?:checkbox|radio|file)$/.test(element.type);
    return isNativeChoice ? { ...aim, element } : aim;
  }

  /** The control that a press on `element` belongs to. */
  controlAround(element: Element): Element | undefined {
    return lineage(element).find((each) => {
      const look = this.graph.itemOf(each)?.look;
      return look && (CONTROLS.has(look.role) || (look.role === 'generic' && look.listing === 'always'));
    });
  }

  #hitTest(element: Element, face: Element): { aim?: Aim; cover?: Element } {
    let cover: Element | undefined;
    let onInnerControl: Aim | undefined;
    for (const spot of spotsOn(face)) {
      const hit = elementAt(spot.x, spot.y);
      if (!hit) continue;
      const control = this.controlAround(hit);
      const aim = { ...spot, element: hit };
      if (contains(face, hit) || contains(element, hit)) {
        if (!control || control === element || !contains(face, control)) return { aim };
        onInnerControl ??= aim;
      } else if ((control === hit && contains(hit, element)) || this.#isOwnFace(element, hit, control)) return { aim };
      else cover ??= hit;
    }
    return { aim: onInnerControl, cover };
  }

  /** A field's own label or decoration may lie over it. */
  #isOwnFace(element: Element, hit: Element, control: Element | undefined): boolean {
    if (
      !(
        element instanceof HTMLInputElement ||
        element instanceof HTMLSelectElement ||
        element instanceof HTMLTextAreaElement
      )
    )
      return false;
    if (
      control &&
      control !== element &&
      CONTROLS.has(this.graph.itemOf(control)?.look?.role ?? '') &&
      !contains(control, element)
    )
      return false;
    if (labelsOf(element).some((label) => contains(label, hit))) return true;
    const widget = lineage(element)
      .slice(1, 4)
      .find((each) => contains(each, hit));
    return (
      widget !== undefined &&
      widget !== document.body &&
      widget.querySelectorAll('input, select, textarea').length <= 1 &&
      widget.getBoundingClientRect().height <= Math.max(80, element.getBoundingClientRect().height * 2)
    );
  }

  #covered(element: Element, hit: Element): Problem {
    const cover = closest(hit, OVERLYING) ?? topModal(this.graph) ?? hit;
    const item = this.graph.itemOf(cover);
    const { role, name } = this.resolver.identify(cover);
    const coveredBy = {
      ...this.resolver.describe({ node: cover, by: 'instanceId' }),
      name: shorten(name ?? (item ? textOf(item) : ''), 80),
    };
    const tag = `<${cover.localName}${cover.id ? `#${cover.id}` : cover.classList[0] ? `.${cover.classList[0]}` : ''}>`;
    const what = mention({ role: role === 'generic' ? shorten(tag, 60) : role, name: coveredBy.name });
    return this.refusal(element, 'covered', `is covered by ${what}. Close that, or wait for it to go`, { coveredBy });
  }
}
