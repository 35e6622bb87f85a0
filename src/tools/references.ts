import { appendFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { agentsFolder } from '../home/folders';

const INSTANCE_ID = /^([a-z\d]{1,32})-(\d{1,12})$/;
const REFERENCE = /^([a-z]{2,6})(\d{1,12})$/;
/** About 20,000 documents. Past that, the older half is forgotten. */
const MOST_BYTES = 200_000;

/** Without what other tools put around a reference. */
function bare(typed: string): string {
  return typed.toLowerCase().replace(/^\s*\[?(?:ref=|@)?|\]?\s*$/g, '');
}

export function looksLikeReference(typed: string): boolean {
  return REFERENCE.test(bare(typed)) || /^[a-z\d]{5}-\d+$/.test(bare(typed));
}

/** Letters that depend on the document alone, so that even a lost table rarely gives them to another. */
function lettersOf(documentId: string): string {
  let hash = 0x811c9dc5;
  for (const character of documentId) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193) >>> 0;
  return Array.from({ length: 6 }, (_, at) => String.fromCharCode(97 + (Math.floor(hash / 26 ** at) % 26))).join('');
}

/**
 * A reference is a document's alias and an element's number in it, such as `kd12`. No two documents get the same
 * alias, in any tab or process, so a reference finds its element or nothing. The aliases are lines in a file that
 * all processes append to, where the first claim wins.
 */
export class References {
  readonly #aliases = new Map<string, string | undefined>();
  readonly #documents = new Map<string, string>();

  constructor(private readonly path = join(agentsFolder(), 'references-1.txt')) {}

  /** Nothing for an id that the page chose. The id itself where the table cannot be written. */
  of(instanceId: string): string | undefined {
    const [, documentId, number] = INSTANCE_ID.exec(instanceId) ?? [];
    if (!documentId) return undefined;
    if (!this.#aliases.has(documentId)) this.#aliases.set(documentId, this.#claim(documentId));
    const alias = this.#aliases.get(documentId);
    return alias ? alias + number : instanceId;
  }

  /** The `instanceId` that a reference stands for. One that is given whole stands for itself. */
  resolve(typed: string): string | undefined {
    const reference = bare(typed);
    const [, alias, number] = REFERENCE.exec(reference) ?? [];
    if (!alias) return INSTANCE_ID.test(reference) ? reference : undefined;
    const documentId = this.#ownerOf(alias, () => this.#read());
    return documentId && `${documentId}-${number}`;
  }

  #claim(documentId: string): string | undefined {
    const letters = lettersOf(documentId);
    let table = this.#read();
    try {
      for (let length = 2; length <= letters.length; length++) {
        const alias = letters.slice(0, length);
        if (!this.#ownerOf(alias, () => table)) table = this.#append(`\n${alias} ${documentId};`, table);
        if (this.#ownerOf(alias, () => table) === documentId) return alias;
      }
    } catch {
      // A sandbox may forbid the folder.
    }
    return undefined;
  }

  #ownerOf(alias: string, table: () => string): string | undefined {
    const owner = this.#documents.get(alias) ?? new RegExp(`\n${alias} (\\w+);`).exec(table())?.[1];
    if (owner) this.#documents.set(alias, owner);
    return owner;
  }

  #append(line: string, table: string): string {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    if (table.length > MOST_BYTES) {
      const draft = `${this.path}.${process.pid}`;
      writeFileSync(draft, table.slice(table.indexOf('\n', MOST_BYTES / 2)), { mode: 0o600 });
      renameSync(draft, this.path);
    }
    appendFileSync(this.path, line, { mode: 0o600 });
    return this.#read();
  }

  #read(): string {
    try {
      return readFileSync(this.path, 'latin1');
    } catch {
      return '';
    }
  }
}
