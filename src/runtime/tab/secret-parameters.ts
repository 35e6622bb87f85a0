import type { Header } from '../../messaging/frame';
import type { Frame } from './frame';

/** A form can put a secret in the address of a document that never saw the field, so the tab remembers its name. */
export class SecretParameters {
  readonly #names: Set<string>;

  /** A form may open its answer in a new tab, so that shares the names of its `opener`. */
  constructor(opener?: SecretParameters) {
    this.#names = opener ? opener.#names : new Set();
  }

  introduce(frame: Frame): void {
    frame.header = this.conceal(frame.header);
    if (this.#names.size > 0) frame.tell('conceal', [...this.#names]);
  }

  conceal(header: Header): Header {
    for (const name of header.secretParameters ?? []) this.#names.add(name);
    if (this.#names.size === 0) return header;
    const url = header.route.url.replace(/(?<=[?&#])([^=&#?]*)=[^&#]+/g, (pair, key) =>
      [...new URLSearchParams(pair).keys()].some((name) => this.#names.has(name)) ? `${key}=[redacted]` : pair,
    );
    // A frame that does not know of the secret yet may have it in its title too.
    return url === header.route.url ? header : { ...header, route: { url, title: '' } };
  }
}
