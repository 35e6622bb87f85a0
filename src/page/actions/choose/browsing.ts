// Opening a list that a page draws itself, finding an option in it, and closing it again.

import { chordOf } from '../../../protocol/keys';
import { Problem } from '../../../protocol/problem';
import type { Aim } from '../../actionability/reach';
import { panelsInTransit } from '../../actionability/stability';
import { focusedElement } from '../../dom/tree';
import { roleOf } from '../../graph/aria';
import { expandedOf } from '../../graph/state';
import { isTextField, type TextField } from '../../input/editing';
import { moveFocus } from '../../input/focus';
import type { Hand } from '../../input/hand';
import { REACTION_MS } from '../../input/stroke';
import type { Page } from '../../page';
import { typeInto } from '../text/typing';
import { type Option, pick } from './matching';
import { isCommand, OptionList } from './option-list';

const LOADING_MS = 4000;
const LATE_CLOSING_MS = 1000;
const STANDING_LISTS = /^(?:listbox|radiogroup|menu|tree|group)$/;

export class Browsing {
  readonly list: OptionList;
  /** The label of every option that has shown. */
  readonly seen = new Set<string>();
  readonly isPopup: boolean;
  #filter: { field: TextField; before: string } | undefined;

  constructor(
    private readonly page: Page,
    private readonly control: Element,
  ) {
    this.list = new OptionList(page, control);
    this.isPopup = !STANDING_LISTS.test(page.resolver.identify(control).role);
  }

  get isOpen(): boolean {
    return !this.isPopup || (expandedOf(this.control) ?? this.list.options.length > 0);
  }

  get hasFiltered(): boolean {
    return this.#filter !== undefined;
  }

  /** Lists slide in, so an option is pressed once it has come to rest. */
  async aim(hand: Hand, element: () => Element): Promise<Aim> {
    const attempt = () => {
      try {
        return this.page.reach.aimToPress(element());
      } catch (error) {
        if (error instanceof Problem) return undefined;
        throw error;
      }
    };
    return (await hand.stroke.until(attempt, LOADING_MS / 2)) ?? this.page.reach.aimToPress(element());
  }

  async open(hand: Hand): Promise<void> {
    if (this.isOpen) return;
    await hand.click(await this.aim(hand, () => this.control));
    await hand.stroke.settle(REACTION_MS, () => this.isOpen);
    if (this.isOpen) return;
    await hand.press(chordOf('ArrowDown'));
    await hand.stroke.until(() => this.isOpen || (this.#searchField() && !hand.stroke.watch.isSettling), REACTION_MS);
  }

  async find(hand: Hand, wanted: string): Promise<Option | undefined> {
    const shown = await this.#await(hand, wanted, this.#searchField() ? 0 : REACTION_MS * 3);
    return (
      shown ?? (await this.#search(hand, wanted)) ?? (await this.#scrollTo(hand, wanted)) ?? this.look(wanted, true)
    );
  }

  look(wanted: string, loosely = false): Option | undefined {
    const { options } = this.list;
    for (const { label } of options) this.seen.add(label);
    // A menu item or a link may do something, and the risk was judged by the words that were asked for.
    const isPlain = ({ element }: Option) => !isCommand(element, this.control) && roleOf(element) !== 'link';
    return pick(loosely ? options.filter(isPlain) : options, wanted, loosely);
  }

  /** Takes back what was typed to search. */
  async unfilter(hand: Hand, to = this.#filter?.before ?? ''): Promise<void> {
    const field = this.#filter?.field;
    if (field?.isConnected && field.value && field.value !== to && field.checkVisibility())
      await typeInto(hand, field, to, 'over');
  }

  /** Waits for a list that is on its way out. */
  async closing(hand: Hand): Promise<void> {
    const isStill = () => !hand.stroke.watch.isSettling && panelsInTransit().length === 0;
    await hand.stroke.until(() => !this.isOpen || isStill(), REACTION_MS * 2);
  }

  /**
   * Waits for a list to close on a click. After a search that is the only proof of a choice, and on a busy machine the
   * frames and timers of a fade come too late to count as settling, so then all of the click's work is awaited.
   */
  async closingOnClick(hand: Hand): Promise<void> {
    await this.closing(hand);
    if (!this.hasFiltered || !this.isOpen) return;
    const { stroke } = hand;
    const isIdle = () => !stroke.watch.isWorking && panelsInTransit().length === 0;
    await stroke.until(() => !this.isOpen || isIdle(), Math.min(LATE_CLOSING_MS, stroke.remainingMs / 2));
  }

  async close(hand: Hand): Promise<void> {
    if (!this.isPopup) return;
    // Escape on a list that is closing anyway would reach the dialog around it.
    await this.closing(hand);
    const ways = [
      () => hand.press(chordOf('Escape')),
      async () => hand.stroke.act(() => moveFocus(undefined)),
      async () => hand.click(await this.aim(hand, () => this.control)),
    ];
    for (const way of ways) {
      if (!this.isOpen || !this.control.isConnected) return;
      await way();
      await this.closing(hand);
    }
  }

  #searchField(): TextField | undefined {
    const fields = this.isPopup ? [this.control, focusedElement()].filter(isTextField) : [];
    // In a field that takes no text, letters would jump to an option and may choose it.
    return fields.find(({ readOnly, inputMode }) => !readOnly && inputMode !== 'none');
  }

  async #search(hand: Hand, wanted: string): Promise<Option | undefined> {
    const field = this.#searchField();
    if (!field) return undefined;
    this.#filter ??= { field, before: field.value };
    // A search may know only part of what an option shows, as the city of "Bern, Switzerland".
    for (const query of new Set([wanted, wanted.split(/, | \(| [-–] /)[0] || wanted])) {
      await typeInto(hand, field, query, 'over');
      const option = await this.#await(hand, wanted, REACTION_MS * 3);
      if (option || this.look(wanted, true)) return option;
    }
    return undefined;
  }

  /** Looks until the option shows, or the page has nothing left to do. */
  async #await(hand: Hand, wanted: string, patienceMs: number): Promise<Option | undefined> {
    const { stroke } = hand;
    const start = Date.now();
    const isDone = () =>
      Date.now() - start > patienceMs
        ? !stroke.watch.isSettling
        : !stroke.watch.isWorking && this.list.options.length > 0;
    await stroke.until(() => this.look(wanted) || isDone(), Math.min(LOADING_MS, stroke.remainingMs / 2));
    return this.look(wanted);
  }

  async #scrollTo(hand: Hand, wanted: string): Promise<Option | undefined> {
    const { scroller } = this.list;
    if (!scroller) return undefined;
    const labels = () => this.list.options.map(({ label }) => label).join('\n');
    const [firstOption, lastOption] = [0, -1].map((at) => this.list.options.at(at)?.element.getBoundingClientRect());
    const drawn = (lastOption?.bottom ?? 0) - (firstOption?.top ?? 0);
    // A list that is drawn whole can only have more at its end.
    let top = drawn > scroller.scrollHeight * 0.9 ? scroller.scrollHeight : 0;
    let isAnnounced = false;
    const hear = ({ isTrusted }: Event) => {
      isAnnounced ||= isTrusted;
    };
    scroller.addEventListener('scroll', hear, { signal: hand.stroke.watch.signal });
    for (let last = -1; hand.stroke.remainingMs > REACTION_MS * 2; top = last + scroller.clientHeight) {
      const before = labels();
      isAnnounced = false;
      hand.stroke.act(() => {
        scroller.scrollTo({ top, behavior: 'instant' });
        scroller.dispatchEvent(new Event('scroll'));
      });
      if (scroller.scrollTop === last) break;
      last = scroller.scrollTop;
      await hand.stroke.settle(LOADING_MS / 2, () => labels() !== before);
      if (!this.look(wanted)) continue;
      // The browser's own scroll event comes with the next frame, and the list may draw its rows anew under the click.
      await hand.stroke.until(() => isAnnounced || document.hidden, REACTION_MS);
      const option = this.look(wanted);
      if (option) return option;
    }
    return undefined;
  }
}
