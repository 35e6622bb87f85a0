import { linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import JSON5 from 'json5';
import { homeFolder } from './folders';
import { UserError } from './user-error';

const FORMAT = 1;
const utf8 = new TextDecoder('utf-8', { fatal: true });

export type Fields = Record<string, unknown>;

/** Thrown by a file's reader for a field that it cannot use. */
export class WrongField extends Error {
  constructor(field: string, expected: string) {
    super(`"${field}" must be ${expected}`);
  }
}

/** A JSON file in the config folder, which only its user can read. A reader sees all of a write or none of it. */
export class HomeFile<T extends object> {
  constructor(
    private readonly name: string,
    private readonly interpret: (fields: Fields) => T,
  ) {}

  get path(): string {
    return join(homeFolder(), this.name);
  }

  /** Nothing if there is no such file. */
  read(): T | undefined {
    const fields = this.#fields();
    try {
      return fields && this.interpret(fields);
    } catch (error) {
      throw error instanceof WrongField ? this.#broken(error.message) : error;
    }
  }

  /** Changes these fields and keeps the others. A file that cannot be read stays as it is. */
  update(change: Partial<T>): void {
    this.read();
    this.#write({ ...this.#fields(), ...change }, renameSync);
  }

  /** For a file that is no loss: it is replaced whatever it holds, without waiting for the disk. */
  jot(content: T): void {
    this.#write(content, renameSync, false);
  }

  /** Of several programs that find no file at once, all get the content that the first one wrote. */
  readOrCreate(initial: () => T): T {
    const found = this.read();
    if (found) return found;
    this.#write(initial(), linkSync);
    const created = this.read();
    if (!created) throw this.#broken('it leads nowhere');
    return created;
  }

  #fields(): Fields | undefined {
    let fields: unknown;
    try {
      fields = JSON5.parse(utf8.decode(readFileSync(this.path)));
    } catch (error) {
      const { code, lineNumber, columnNumber } = error as { code?: string; lineNumber?: number; columnNumber?: number };
      if (code === 'ENOENT') return undefined;
      if (lineNumber) throw this.#broken(`it is not valid JSON at line ${lineNumber}, column ${columnNumber}`);
      if (error instanceof TypeError) throw this.#broken('it must be saved as UTF-8');
      throw new UserError(`${this.path} cannot be read (${code}). Check the folder, or set UIAP_BRIDGE_HOME.`);
    }
    if (typeof fields !== 'object' || !fields || Array.isArray(fields)) throw this.#broken('it must hold one object');
    const { format = FORMAT } = fields as Fields;
    if (Number(format) === FORMAT) return fields as Fields;
    if (!/^[1-9]\d*$/.test(String(format))) throw this.#broken(`"format" must be ${FORMAT}`);
    throw new UserError(
      `${this.path} is not in format ${FORMAT}, the one that this version reads. Update uiap-bridge.`,
    );
  }

  #write(fields: object, publish: (draft: string, path: string) => void, flush = true): void {
    const draft = `${this.path}.${process.pid}.tmp`;
    try {
      makeHomeFolder();
      writeFileSync(draft, `${JSON.stringify({ format: FORMAT, ...fields }, null, 2)}\n`, { mode: 0o600, flush });
      publish(draft, this.path);
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code === 'EEXIST' && syscall === 'link') return;
      throw new UserError(`${this.path} cannot be written (${code}). Check the folder, or set UIAP_BRIDGE_HOME.`);
    } finally {
      rmSync(draft, { force: true });
    }
  }

  #broken(reason: string): UserError {
    return new UserError(`${this.path} cannot be used: ${reason}. Correct it, or remove it to start afresh.`);
  }
}

export function makeHomeFolder(): void {
  mkdirSync(homeFolder(), { recursive: true, mode: 0o700 });
}
