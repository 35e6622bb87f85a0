import { chordOf } from '../../../protocol/keys';
import { Problem } from '../../../protocol/problem';
import { fold, hasWords } from '../../../protocol/text';
import type { Aim } from '../../actionability/reach';
import { closest, focusedElement, lineage } from '../../dom/tree';
import { expandedOf, isDisabled, publicValueOf } from '../../graph/state';
import { textOf } from '../../graph/text';
import { isTextField } from '../../input/editing';
import { moveFocus } from '../../input/focus';
import type { Hand } from '../../input/hand';
import type { Page } from '../../page';
import { replaceText } from '../enter-text';
import { isSameLabel, noSuchOption, type Option, pick } from './matching';
import { isChosen, OptionList } from './option-list';

const REACTION_MS = 350;
const LOADING_MS = 4000;
const STANDING_LISTS = /^(?:listbox|radiogroup|menu|tree|group)$/;

/** Works a list that a page draws itself as a person would: open, look, filter, scroll, click, close. */
export class CustomList {
  readonly #list: OptionList;
  readonly #seen = new Set<string>();
  readonly #isPopup: boolean;
  #filter: { field: Element; before: string } | undefined;
  /** The labels that the wanted options turned out to have. */
  readonly chosen: string[] = [];
  /** Those among them that the list itself marked as chosen after our click. */
  readonly #confirmed = new Set<string>();

  constructor(
    private readonly page: Page,
    private readonly control: Element,
  ) {
    this.#list = new OptionList(page, control);
    this.#isPopup = !STANDING_LISTS.test(page.resolver.identify(control).role);
  }

  async choose(hand: Hand, wanted: string[], isWhole: boolean): Promise<void> {
    try {
      for (const each of wanted) await this.#add(hand, each, isWhole && this.chosen.length > 0);
      if (isWhole) await this.#dropOthers(hand);
    } catch (error) {
      if (this.#filter && this.chosen.length === 0)
        await replaceText(hand, this.#filter.field, this.#filter.before, true);
      throw error;
    } finally {
      await this.#close(hand);
    }
  }

  /** Whether the closed control, or the standing list, shows the label as chosen. */
  shows(label: string): boolean {
    const option = this.#list.options.find((each) => isSameLabel(each.label, label));
    if (!this.#isPopup) return option ? isChosen(option.element) : this.#confirmed.has(label);
    const shown = this.shownValue().map(fold);
    const words = fold(label);
    return (
      this.#confirmed.has(label) ||
      shown.some((text) => hasWords(text, words) || (text.length > 1 && words.startsWith(`${text} `)))
    );
  }

  /** The value, and the text of the widget around the control, where tags and labels are drawn. */
  shownValue(): string[] {
    const { graph, resolver } = this.page;
    const isOwnWidget = (each: Element) =>
      each !== document.body &&
      each.querySelectorAll('input:not([type=hidden], [aria-hidden]), [role=combobox]').length <= 2 &&
      !this.#list.options.some(({ element }) => each.contains(element));
    const widget = lineage(this.control)
      .slice(0, 5)
      .filter(isOwnWidget)
      .map((each) => graph.itemOf(each));
    return [
      publicValueOf(this.control, resolver.identify(this.control).role) ?? '',
      ...widget.map((item) => (item ? textOf(item) : '')),
    ].filter(Boolean);
  }

  get #isOpen(): boolean {
    return !this.#isPopup || (expandedOf(this.control) ?? this.#list.options.length > 0);
  }

  async #add(hand: Hand, wanted: string, keepsOthers: boolean): Promise<void> {
    await this.#open(hand);
    const option = await this.#find(hand, wanted);
    if (isDisabled(option.element)) throw this.page.reach.refusal(option.element, 'disabled', 'is disabled');
    if (closest(option.element, '[data-uiap-risk]') !== closest(this.control, '[data-uiap-risk]')) {
      throw this.page.reach.misfit(
        option.element,
        'is marked as risky. Open the list with ui.open, and use ui.activate on the option',
      );
    }
    this.chosen.push(option.label);
    // A second click would take it out again. In a single list the mark may only mean "highlighted".
    if (isChosen(option.element) && this.#isMultiple(option)) this.#confirmed.add(option.label);
    else await this.#click(hand, option, keepsOthers && !this.#isPopup);
  }

  #isMultiple({ element }: Option): boolean {
    return element.role === 'menuitemcheckbox' || closest(element, '[aria-multiselectable=true]') !== undefined;
  }

  async #click(hand: Hand, option: Option, withModifier: boolean): Promise<void> {
    const current = () =>
      option.element.isConnected ? option : this.#list.options.find(({ label }) => label === option.label);
    const aim = await this.#aim(hand, () => current()?.element ?? option.element);
    await hand.click(aim, withModifier ? { modifiers: ['Control'] } : undefined);
    await hand.stroke.settle(REACTION_MS);
    const after = current();
    if (after && this.#isOpen && this.#isMultiple(after) && isChosen(after.element)) this.#confirmed.add(option.label);
  }

  /** Lists slide in, so an option is pressed once it has come to rest. */
  async #aim(hand: Hand, element: () => Element): Promise<Aim> {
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

  async #open(hand: Hand): Promise<void> {
    if (this.#isOpen) return;
    await hand.click(await this.#aim(hand, () => this.control));
    await hand.stroke.until(() => this.#isOpen || !hand.stroke.watch.isSettling, REACTION_MS);
    if (this.#isOpen) return;
    await hand.press(chordOf('ArrowDown'));
    await hand.stroke.until(() => this.#isOpen || (this.#searchField() && !hand.stroke.watch.isSettling), REACTION_MS);
  }

  #searchField(): Element | undefined {
    const field = [this.control, focusedElement()].find((each) => isTextField(each) && !each.readOnly);
    return this.#isPopup ? field : undefined;
  }

  #look(wanted: string, loosely = false): Option | undefined {
    const { options } = this.#list;
    for (const { label } of options) this.#seen.add(label);
    // A menu item does something, and the risk was judged by the words that were asked for.
    return pick(loosely ? options.filter(({ element }) => element.role !== 'menuitem') : options, wanted, loosely);
  }

  /** Looks until the option shows, or the page has nothing left to do. */
  async #await(hand: Hand, wanted: string, patienceMs: number): Promise<Option | undefined> {
    const { stroke } = hand;
    const start = Date.now();
    const isDone = () => !stroke.watch.isWorking && (this.#list.options.length > 0 || Date.now() - start > patienceMs);
    await stroke.until(
      () => this.#look(wanted) || isDone() || (!stroke.watch.isSettling && Date.now() - start > patienceMs),
      Math.min(LOADING_MS, stroke.remainingMs / 2),
    );
    return this.#look(wanted);
  }

  async #find(hand: Hand, wanted: string): Promise<Option> {
    const field = this.#searchField();
    let option = await this.#await(hand, wanted, field ? 0 : REACTION_MS * 3);
    const searchField = field ?? this.#searchField();
    if (!option && searchField) {
      this.#filter ??= { field: searchField, before: (searchField as HTMLInputElement).value };
      await replaceText(hand, searchField, wanted, true);
      option = await this.#await(hand, wanted, REACTION_MS * 3);
    }
    option ??= await this.#scrollTo(hand, wanted);
    const near = option ?? this.#look(wanted, true);
    if (near) return near;
    throw noSuchOption(wanted, this.#seen);
  }

  async #scrollTo(hand: Hand, wanted: string): Promise<Option | undefined> {
    const { scroller } = this.#list;
    if (!scroller) return undefined;
    const labels = () => this.#list.options.map(({ label }) => label).join('\n');
    const [firstOption, lastOption] = [0, -1].map((at) => this.#list.options.at(at)?.element.getBoundingClientRect());
    const drawn = (lastOption?.bottom ?? 0) - (firstOption?.top ?? 0);
    // A list that is drawn whole can only have more at its end.
    let top = drawn > scroller.scrollHeight * 0.9 ? scroller.scrollHeight : 0;
    for (let last = -1; hand.stroke.remainingMs > REACTION_MS * 2; top = last + scroller.clientHeight) {
      const before = labels();
      hand.stroke.act(() => {
        scroller.scrollTo({ top, behavior: 'instant' });
        scroller.dispatchEvent(new Event('scroll'));
      });
      if (scroller.scrollTop === last) break;
      last = scroller.scrollTop;
      await hand.stroke.until(() => labels() !== before || !hand.stroke.watch.isSettling, LOADING_MS / 2);
      const option = this.#look(wanted);
      if (option) return option;
    }
    return undefined;
  }

  async #dropOthers(hand: Hand): Promise<void> {
    const dropped = new Set(this.chosen);
    for (;;) {
      await this.#open(hand);
      await hand.stroke.settle(REACTION_MS);
      const other = this.#list.options.find(
        (option) => isChosen(option.element) && this.#isMultiple(option) && !dropped.has(option.label),
      );
      if (!other) return;
      dropped.add(other.label);
      await this.#click(hand, other, !this.#isPopup);
    }
  }

  async #close(hand: Hand): Promise<void> {
    if (!this.#isPopup) return;
    // Escape on a list that is closing anyway would reach the dialog around it.
    await hand.stroke.until(() => !this.#isOpen || !hand.stroke.watch.isSettling, REACTION_MS);
    const ways = [
      () => hand.press(chordOf('Escape')),
      async () => hand.stroke.act(() => moveFocus(undefined)),
      async () => hand.click(await this.#aim(hand, () => this.control)),
    ];
    for (const way of ways) {
      if (!this.#isOpen || !this.control.isConnected) return;
      await way();
      await hand.stroke.until(() => !this.#isOpen || !hand.stroke.watch.isSettling, REACTION_MS);
    }
  }
}
