import type { Verdict } from '../../../messaging/frame';
import { chordOf } from '../../../protocol/keys';
import { fold, hasWords } from '../../../protocol/text';
import { isDisabled } from '../../graph/state';
import type { Hand } from '../../input/hand';
import { REACTION_MS } from '../../input/stroke';
import type { Page } from '../../page';
import { verdict } from '../plan';
import { hasSameRiskMark } from '../triggers';
import { Browsing } from './browsing';
import { Display, type Piece } from './display';
import { isSameLabel, noSuchOption, type Option, quoted } from './matching';
import { isChosen, isCommand, isInMultiple } from './option-list';

/** Makes a choice in a list that a page draws itself, as a person would, and tells whether it holds. */
export class CustomList {
  readonly #browsing: Browsing;
  readonly #display: Display;
  readonly #shownBefore: string[];
  /** The labels that the wanted options turned out to have. */
  readonly chosen: string[] = [];
  /** Those among them that the list itself marked as chosen. */
  readonly #confirmed = new Set<string>();
  /** The words by which each was asked for. The control may show those apart from the option's description. */
  readonly #askedAs = new Map<string, string>();
  /** Marked options that would not be unmarked. */
  readonly #stuck: string[] = [];
  #hasClosedOnClick = false;
  /** What was clicked was a menu's item, which acts and leaves no choice behind. */
  wasCommand = false;

  constructor(
    private readonly page: Page,
    private readonly control: Element,
    private readonly isWhole: boolean,
  ) {
    this.#browsing = new Browsing(page, control);
    this.#display = new Display(page, control);
    this.#shownBefore = this.#shown();
  }

  async choose(hand: Hand, wanted: string[]): Promise<void> {
    try {
      for (const each of wanted) await this.#add(hand, each);
      if (this.isWhole) await this.#dropOthers(hand);
    } catch (error) {
      await this.#browsing.unfilter(hand);
      throw error;
    } finally {
      await this.#browsing.close(hand);
    }
  }

  check(): Verdict {
    const missing = this.chosen.filter((label) => !this.#shows(label));
    if (missing.length > 0)
      return verdict(false, `The option was clicked, but the control does not show ${quoted(missing)} as chosen.`);
    const others = this.isWhole ? [...new Set([...this.#stuck, ...this.#otherTags().map(({ text }) => text)])] : [];
    return verdict(others.length === 0, `The control still shows ${quoted(others)} as chosen.`, { applied: true });
  }

  get #options(): Option[] {
    return this.#browsing.list.options;
  }

  #shown(): string[] {
    const pieces = this.#display.pieces(this.#options.map(({ element }) => element)).map(({ text }) => text);
    return [...pieces, pieces.join(' ')].map(fold);
  }

  #tags(): Piece[] {
    const known = new Set([...this.#browsing.seen, ...this.chosen]);
    return this.#browsing.isPopup
      ? this.#display.tags(
          known,
          this.#options.map(({ element }) => element),
        )
      : [];
  }

  #isTagged(label: string): boolean {
    return (
      this.#browsing.isPopup && [...this.#shown(), ...this.#tags().map(({ text }) => fold(text))].includes(fold(label))
    );
  }

  #otherTags(): Piece[] {
    return this.#tags().filter(
      ({ text }) =>
        !this.chosen.some(
          (label) => (hasWords(fold(label), fold(text)) && !this.#browsing.seen.has(text)) || isSameLabel(label, text),
        ),
    );
  }

  #shows(label: string): boolean {
    if (!this.#browsing.isPopup) {
      const option = this.#options.find((each) => isSameLabel(each.label, label));
      return option ? isChosen(option.element) : this.#confirmed.has(label);
    }
    if (this.#confirmed.has(label) || this.#isTagged(label) || this.#isTagged(this.#askedAs.get(label) ?? label))
      return true;
    const words = fold(label);
    // What we typed to search is no proof, unless the list took the click.
    const value = this.#browsing.hasFiltered && !this.#hasClosedOnClick ? '' : fold(this.#display.value);
    const fresh = [value, ...this.#shown().filter((text) => !this.#shownBefore.includes(text))];
    const isAnother = (text: string) => text !== words && [...this.#browsing.seen].some((each) => fold(each) === text);
    return fresh.some(
      (text) =>
        !isAnother(text) && (hasWords(text, words) || ((text.length > 1 || text === value) && hasWords(words, text))),
    );
  }

  async #add(hand: Hand, wanted: string): Promise<void> {
    const wasTagged = this.#isTagged(wanted);
    const wasShown = wasTagged || isSameLabel(this.#display.value, wanted);
    await this.#browsing.open(hand);
    // A list may leave out what is chosen already.
    const option = wasTagged && this.isWhole ? this.#browsing.look(wanted) : await this.#browsing.find(hand, wanted);
    if (!option && !wasTagged) throw noSuchOption(wanted, this.#browsing.seen);
    this.chosen.push(option?.label ?? wanted);
    if (!option) return this.#browsing.unfilter(hand);

    const { element, label } = option;
    this.#askedAs.set(label, wanted);
    // A second click would take it out again. In a single list the mark may only mean "highlighted".
    if (isChosen(element) && isInMultiple(element)) return void this.#confirmed.add(label);
    if (wasTagged && this.isWhole && !isInMultiple(element)) return;
    this.wasCommand = isCommand(element, this.control);
    // The risk was judged by the agent's words, before the menu was open.
    if (this.wasCommand && !isSameLabel(label, wanted))
      throw this.page.reach.misfit(element, `is a command, so name it by its whole label: ${JSON.stringify(label)}`);
    await this.#click(hand, option, this.isWhole && this.chosen.length > 1);
    if (!wasShown || this.wasCommand) return;
    await hand.stroke.settle(REACTION_MS);
    // Some lists show their choice only once they are closed.
    if (this.#shows(label)) await this.#browsing.close(hand);
    if (this.#shows(label)) return;
    // So it was chosen, and the click took it out.
    await this.#browsing.open(hand);
    await this.#click(hand, (await this.#browsing.find(hand, label)) ?? option, false);
  }

  async #click(hand: Hand, option: Option, keepsOthers: boolean): Promise<void> {
    if (isDisabled(option.element)) throw this.page.reach.refusal(option.element, 'disabled', 'is disabled');
    if (!hasSameRiskMark(option.element, this.control)) {
      throw this.page.reach.misfit(
        option.element,
        'is marked as risky. Open the list with ui.open, and use ui.activate on the option',
      );
    }
    // A virtual list gives its rows to other options as it scrolls.
    const current = () => {
      const alike = this.#options.filter(({ label }) => label === option.label);
      return alike.find(({ element }) => element === option.element) ?? alike[0];
    };
    const aim = await this.#browsing.aim(hand, () => current()?.element ?? option.element);
    await hand.click(aim, keepsOthers && !this.#browsing.isPopup ? { modifiers: ['Control'] } : undefined);
    if (isInMultiple(option.element) || !this.#browsing.isPopup || this.isWhole) await hand.stroke.settle(REACTION_MS);
    else await this.#browsing.closingOnClick(hand);
    const after = this.#browsing.isOpen ? current() : undefined;
    this.#hasClosedOnClick = !after;
    if (after && isInMultiple(after.element) && isChosen(after.element)) this.#confirmed.add(option.label);
  }

  async #dropOthers(hand: Hand): Promise<void> {
    const tried = new Set(this.chosen);
    const marked = () => this.#options.filter(({ element }) => isChosen(element) && isInMultiple(element));
    if (this.chosen.length === 0 || this.#confirmed.size > 0 || this.#otherTags().length > 0) {
      await this.#browsing.unfilter(hand, '');
      await this.#browsing.open(hand);
      await hand.stroke.settle(REACTION_MS);
      this.#browsing.look('');
    }
    for (;;) {
      const label = [...marked().map(({ label }) => label), ...this.#otherTags().map(({ text }) => text)].find(
        (each) => !tried.has(each),
      );
      if (label === undefined) break;
      tried.add(label);
      await this.#drop(hand, label);
    }
    if (this.#browsing.isOpen)
      this.#stuck.push(
        ...marked()
          .map(({ label }) => label)
          .filter((label) => !this.chosen.includes(label)),
      );
  }

  async #drop(hand: Hand, label: string): Promise<void> {
    const tag = () => this.#otherTags().find(({ text }) => text === label);
    await this.#browsing.open(hand);
    const option = this.#browsing.look(label);
    if (option) await this.#click(hand, option, true);
    const left = tag();
    if (!left) return;
    const remover = this.#display.removerOf(left);
    await hand.click(await this.#browsing.aim(hand, () => remover ?? left.element));
    await hand.stroke.settle(REACTION_MS, () => !tag());
    // A tag without a cross is selected by the click. Backspace would take the last one, whichever was meant.
    if (!remover && tag()) await hand.press(chordOf('Delete'));
    await hand.stroke.settle(REACTION_MS, () => !tag());
  }
}
