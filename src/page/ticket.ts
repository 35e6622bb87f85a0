import type { Intent, Preparation } from '../messaging/frame';
import { Problem } from '../protocol/problem';
import { pageActions } from './actions';
import type { Plan } from './actions/plan';
import { bindingOf, effectOf, previewFields } from './actions/triggers';
import { closest } from './dom/tree';
import type { Page } from './page';
import { isSecret } from './secrets/secrets';
import { elementOf, type Match } from './targets/resolver';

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
    const { plan, effects, binding } = this.#draw();
    const { triggers = [], aim } = plan;
    this.#controls = triggers.map(({ control }) => control);
    this.#binding = binding;
    const involved = [this.element ?? [], this.#controls].flat();
    const box = aim && this.element?.getBoundingClientRect();
    this.preparation = {
      target: this.match && {
        ...page.resolver.describe(this.match),
        bbox: box && { x: box.x, y: box.y, width: box.width, height: box.height },
      },
      effects,
      inert: !plan.run,
      secret: involved.some(isSecret),
      fields: previewFields(page, triggers),
      success:
        plan.run && intent.actionId !== 'ui.focus'
          ? involved.map((each) => each.getAttribute('data-uiap-success') ?? undefined).find(Boolean)
          : undefined,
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

  #draw() {
    const { actionId, args } = this.intent;
    const action = pageActions[actionId] as (page: Page, target: Element | undefined, args: object) => Plan;
    const plan = action(this.page, this.element, args);
    const triggers = plan.triggers ?? [];
    const effects = triggers.map((trigger) => effectOf(this.page, trigger));
    return { plan, effects, binding: bindingOf(this.page, triggers, effects) };
  }
}
