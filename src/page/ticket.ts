import type { AppActionDeclaration } from '../messaging/app';
import type { Effect } from '../messaging/effect';
import type { Intent, Preparation } from '../messaging/frame';
import { Problem } from '../protocol/problem';
import type { TargetRef } from '../protocol/target';
import { shorten } from '../protocol/text';
import { pageActions } from './actions';
import { activateByApp } from './actions/invoke';
import type { Plan } from './actions/plan';
import { bindingOf, effectOf, previewFields } from './actions/triggers';
import { closest, elementAt } from './dom/tree';
import { guardsUnsavedWork, leavesDocument, opensElsewhere } from './evidence/departure';
import { rowOf } from './graph/rows';
import { DriverHand } from './input/driver-hand';
import type { Hand } from './input/hand';
import type { Stroke } from './input/stroke';
import { SyntheticHand } from './input/synthetic-hand';
import type { Page } from './page';
import { concealEffect } from './secrets/guards';
import { isSecret } from './secrets/secrets';
import { elementOf, type Match } from './targets/resolver';

/** Its id and description are judged as a button's words would be. The declaration can only add to that. */
function effectOfApp({ id, description, risk, readOnly }: AppActionDeclaration): Effect {
  const name = String(id)
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[^\p{L}\p{N}]+/gu, ' ');
  const declared = risk === 'blocked' ? risk : risk === 'safe' || (readOnly && !risk) ? undefined : 'confirm';
  return { gesture: 'press', role: 'button', name, hints: [shorten(String(description), 200)], declared };
}

/** A prepared action, bound to the page as it was when the runtime and the person judged it. */
export class Ticket {
  readonly match: Match | undefined;
  readonly preparation: Preparation;
  readonly #controls: Element[];
  readonly #binding: string;

  constructor(
    private readonly page: Page,
    readonly intent: Intent,
  ) {
    this.match = intent.target && page.resolver.only(intent.target);
    const { plan, effects, subject, binding } = this.#draw();
    const { triggers = [], aim } = plan;
    this.#controls = triggers.map(({ control }) => control);
    this.#binding = binding;
    const involved = [this.element ?? [], this.#controls].flat();
    const box = aim && this.element?.getBoundingClientRect();
    const target = this.match && page.resolver.describe(this.match);
    this.preparation = {
      target: target && {
        ...target,
        within: subject ?? this.#withFormHeading(target.within, effects[0]?.heading),
        bbox: box && { x: box.x, y: box.y, width: box.width, height: box.height },
      },
      effects: effects.map(concealEffect),
      inert: !plan.run,
      secret: involved.some(isSecret),
      fields: previewFields(page, triggers),
      success: plan.appAction?.success
        ? JSON.stringify(plan.appAction.success)
        : plan.run && triggers.length > 0 && !/^(?:ui\.focus|x\.hover)$/.test(intent.actionId)
          ? involved.map((each) => each.getAttribute('data-uiap-success') ?? undefined).find(Boolean)
          : undefined,
      losesWork:
        this.#controls.some(
          (link) =>
            link instanceof HTMLAnchorElement &&
            leavesDocument(link.href) &&
            !link.hasAttribute('download') &&
            !opensElsewhere(link),
        ) && guardsUnsavedWork(),
      needsPerson: this.#controls.some((control) => closest(control, '[data-uiap-activation=required]')),
      point: aim && { x: aim.x, y: aim.y },
    };
  }

  get element(): Element | undefined {
    return this.match && elementOf(this.match.node);
  }

  /** The plan for the page as it is now. Throws if that is no longer the action that was judged. */
  redeem(): Plan {
    const drawn = this.match?.node.isConnected === false ? undefined : this.#draw();
    const controls = drawn?.plan.triggers?.map(({ control }) => control) ?? [];
    const isSameWork = drawn && !drawn.plan.run === this.preparation.inert;
    if (
      isSameWork &&
      drawn.binding === this.#binding &&
      controls.every((control, at) => control === this.#controls[at])
    )
      return drawn.plan;
    throw new Problem('stale_target', 'The target, its row or its form changed before the action could run.', {
      reason: 'changed',
    });
  }

  handFor(stroke: Stroke): Hand {
    const { mode } = this.intent;
    return mode === 'externalDriver'
      ? new DriverHand(stroke, this.page.reach)
      : new SyntheticHand(stroke, this.page.pointer, mode !== 'inputSynthesis');
  }

  /** A form's own text is mostly labels, and its heading tells a person more. */
  #withFormHeading(row: string | undefined, heading: string | undefined): string | undefined {
    if (!row || !heading || row.startsWith(heading)) return row;
    const item = this.match && this.page.graph.itemOf(this.match.node);
    return item && rowOf(item)?.look?.role === 'form' ? `${shorten(heading, 50)} · ${row}` : row;
  }

  #draw() {
    const { actionId, args, mode, target } = this.intent;
    const action = mode === 'appAction' && actionId === 'ui.activate' ? activateByApp : pageActions[actionId];
    const plan = (action as (page: Page, target: Element | undefined, args: object) => Plan)(
      this.page,
      this.element,
      this.#withPoints(args),
    );
    const point = target?.ref?.by === 'point' ? target.ref : undefined;
    if (point && plan.aim) {
      if (elementAt(point.x, point.y) !== this.element)
        throw new Problem('stale_target', 'Something else lies at the point now. Take a new screenshot.', {
          reason: 'moved_on',
        });
      Object.assign(plan.aim, { x: point.x, y: point.y, element: this.element });
    }
    const triggers = plan.triggers ?? [];
    const effects = triggers.map((trigger) => effectOf(this.page, trigger));
    if (plan.appAction) effects.push(effectOfApp(plan.appAction));
    const subject = this.page.contextMenu.subjectOf(this.element);
    return { plan, effects, subject, binding: bindingOf(this.page, triggers, effects) + (subject ?? '') };
  }

  /** A drag to a point is one to that place on whatever lies there. */
  #withPoints(args: { to?: unknown }): object {
    const to = args.to as TargetRef | undefined;
    const box = to?.by === 'point' ? elementAt(to.x, to.y)?.getBoundingClientRect() : undefined;
    return box && to?.by === 'point' ? { ...args, position: { x: to.x - box.left, y: to.y - box.top } } : args;
  }
}
