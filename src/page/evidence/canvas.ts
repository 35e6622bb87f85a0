/** Tells whether a canvas was drawn on anew. One that the page has tainted cannot be read, and so never was. */
export class CanvasProbe {
  #last: string | undefined;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.hasChanged();
  }

  /** Since the last call. */
  hasChanged(): boolean {
    const before = this.#last;
    try {
      this.#last = this.canvas.toDataURL();
    } catch {
      return false;
    }
    return before !== this.#last;
  }
}
