const CALM_MS = 700;
const WATCH_MS = 100;

/**
 * Keeps a click or key that was meant for something else from landing on a button. The button is armed only after
 * a calm moment: one in which it did not appear or move, its window did not come to the front, and nothing was pressed.
 */
export class Guard {
  #isArmed = false;
  /** The press that is under way began too soon, however long it is held. */
  #isSpoilt = false;
  #place: string;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly button: HTMLElement,
    private readonly onChange: (isArmed: boolean) => void,
    signal: AbortSignal,
  ) {
    const options = { capture: true, signal };
    window.addEventListener('focus', () => this.#disarm(), { signal });
    document.addEventListener('visibilitychange', () => this.#disarm(), options);
    document.addEventListener('pointerdown', () => this.#begin(), options);
    document.addEventListener('keydown', (event) => this.#takeKey(event), options);
    // No event tells that an element has moved.
    const watch = setInterval(() => this.#checkPlace(), WATCH_MS);
    signal.addEventListener('abort', () => {
      clearInterval(watch);
      clearTimeout(this.#timer);
    });
    this.#place = this.#measure();
    this.#disarm();
  }

  /** Whether the click that has just come counts. */
  admits(): boolean {
    this.#checkPlace();
    const counts = this.#isArmed && !this.#isSpoilt;
    this.#isSpoilt = false;
    return counts;
  }

  #takeKey({ key, repeat }: KeyboardEvent): void {
    if (key !== 'Enter' && key !== ' ') return;
    if (repeat) this.#disarm();
    this.#begin();
  }

  #begin(): void {
    this.#checkPlace();
    this.#isSpoilt = !this.#isArmed;
    if (this.#isSpoilt) this.#disarm();
  }

  #measure(): string {
    const { x, y } = this.button.getBoundingClientRect();
    return `${Math.round(screenX + x)} ${Math.round(screenY + y)}`;
  }

  #checkPlace(): void {
    const place = this.#measure();
    if (place !== this.#place) this.#disarm();
    this.#place = place;
  }

  #disarm(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#set(true), CALM_MS);
    this.#set(false);
  }

  #set(isArmed: boolean): void {
    this.#isArmed = isArmed;
    this.onChange(isArmed);
  }
}
