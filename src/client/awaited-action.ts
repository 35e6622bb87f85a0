import type { ActionProgress, ActionResult, ConfirmationRequest } from '../protocol/action';
import type { Envelope } from '../protocol/envelope';
import type { Session } from './session';
import { onAbort } from './time';

export interface ActOptions {
  /** Cancels the action. The result still comes, and says how far it got. */
  signal?: AbortSignal | undefined;
  onAccepted?(actionHandle: string): void;
  onProgress?(progress: ActionProgress): void;
  /**
   * Called once for each request. `false` denies it, and so does a throw. `true` grants it, but only where the person
   * has handed approval to the controller. Anything else leaves it to the person.
   */
  // biome-ignore lint/suspicious/noConfusingVoidType: a callback that only looks on returns nothing.
  onConfirmation?(request: ConfirmationRequest): boolean | void | Promise<boolean | void>;
}

/** An accepted action, until its first result. */
export class AwaitedAction {
  readonly result: Promise<ActionResult>;
  readonly #confirmationIds = new Set<string>();
  #resolve = (_: ActionResult) => {};
  #reject = (_: unknown) => {};
  #isOver = false;

  constructor(
    private readonly session: Session,
    readonly handle: string,
    private readonly options: ActOptions,
  ) {
    const release = onAbort([options.signal], () => this.#cancel());
    this.result = new Promise<ActionResult>((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    }).finally(release);
    if (options.signal?.aborted) this.#cancel();
    this.#call(() => options.onAccepted?.(handle));
  }

  take({ type, payload }: Pick<Envelope, 'type' | 'payload'>): void {
    if (this.#isOver) return;
    if (type === 'action.progress') this.#call(() => this.options.onProgress?.(payload as ActionProgress));
    if (type === 'action.confirmation.request') void this.#confirm(payload as ConfirmationRequest);
    if (type !== 'action.result') return;
    this.#isOver = true;
    this.#resolve(payload as ActionResult);
  }

  fail(error: unknown): void {
    this.#isOver = true;
    this.#reject(error);
  }

  /** A callback's throw is the caller's own uncaught exception, and must not break the stream. */
  #call(callback: () => void): void {
    queueMicrotask(callback);
  }

  async #confirm(request: ConfirmationRequest): Promise<void> {
    const { confirmationId } = request;
    if (this.#confirmationIds.has(confirmationId)) return;
    this.#confirmationIds.add(confirmationId);
    const agreed = await Promise.resolve(request)
      .then(this.options.onConfirmation)
      .catch(() => false);
    if (agreed === false) this.#tell('action.confirmation.deny', { confirmationId });
    if (agreed === true && !this.options.signal?.aborted) this.#tell('action.confirmation.grant', { confirmationId });
  }

  #cancel(): void {
    this.#tell('action.cancel', {});
  }

  /** A refusal means that the action has moved on, or that the person decides. Either way its result will come. */
  #tell(type: string, more: object): void {
    if (!this.#isOver) this.session.insist(type, { actionHandle: this.handle, ...more }).catch(() => {});
  }
}
