import { randomUUID } from 'node:crypto';
import type { Endpoint } from '../binding/server/endpoint';
import { overLimit } from '../binding/server/refusal';
import { Secret } from '../binding/server/secret';
import { freeName } from '../home/browser-names';
import { changePairings, type PairingRecord, readPairings } from '../home/pairings';
import { newToken } from '../home/tokens';
import type { Pairing } from '../protocol/pairing';
import { messageOf } from '../protocol/problem';
import type { Browser, Report } from './browser';
import { relayLimits } from './limits';
import { SessionNotes } from './session-notes';
import type { Switchboard } from './switchboard';

interface Paired {
  record: PairingRecord;
  token: Secret;
  browser: Browser;
}

/** Keeps the switchboard's browsers in step with the pairings in the config folder. */
export class Pairings {
  readonly #paired = new Map<string, Paired>();
  readonly #notes = new SessionNotes();

  constructor(private readonly switchboard: Switchboard) {}

  reload(): void {
    this.#follow(readPairings());
  }

  linkOf(token: Secret): Endpoint | undefined {
    return [...this.#paired.values()].find((each) => each.token.equals(token))?.browser.endpoint;
  }

  keyOf(id: string): string | undefined {
    return this.#paired.get(id)?.record.key;
  }

  add(wantedName: string): Pairing {
    const { pairedBrowsers } = relayLimits;
    if (this.#paired.size >= pairedBrowsers) {
      const message = `At most ${pairedBrowsers} browsers can be paired. Remove one with "uiap-bridge unpair".`;
      throw overLimit('pairedBrowsers', message);
    }
    const name = freeName(wantedName, this.switchboard.browsers);
    const [id, token, key] = [randomUUID(), newToken(), newToken()];
    this.#follow(changePairings((all) => [...all, { id, name, token, key, pairedAt: new Date().toISOString() }]));
    return { id, token, key, browserName: name };
  }

  #follow(records: readonly PairingRecord[]): void {
    for (const id of this.#paired.keys()) if (!records.some((record) => record.id === id)) this.#drop(id);
    for (const record of records) {
      const browser = this.#paired.get(record.id)?.browser ?? this.#connect(record);
      browser.name = record.name;
      this.#paired.set(record.id, { record, browser, token: new Secret(record.token) });
    }
  }

  #connect({ id, name }: PairingRecord): Browser {
    const browser = this.switchboard.add({
      name,
      sessionIds: this.#notes.of(id),
      onReport: (report) => this.#takeReport(id, browser, report),
      onUnpair: () => {
        this.#drop(id);
        changePairings((all) => all.filter((record) => record.id !== id));
      },
    });
    return browser;
  }

  #drop(id: string): void {
    const paired = this.#paired.get(id);
    this.#paired.delete(id);
    if (paired) this.switchboard.remove(paired.browser);
    this.#notes.set(id, []);
  }

  #takeReport(id: string, browser: Browser, { sessionIds, browserName }: Report): void {
    this.#notes.set(id, sessionIds);
    const others = this.switchboard.browsers.filter((each) => each !== browser);
    const name = browserName === undefined ? browser.name : freeName(browserName, others);
    if (name === browser.name) return;
    browser.name = name;
    try {
      changePairings((all) => all.map((record) => (record.id === id ? { ...record, name } : record)));
    } catch (error) {
      // The link must go on. The browser tells its name again whenever it connects.
      console.error(messageOf(error));
    }
  }
}
