// The life of one action (AR §4), as an explicit state machine.
import type { ActionProgress, ActionResult, ConfirmationRequest, Stage } from '../../protocol/action';
import { Problem } from '../../protocol/problem';
import type { Outcome } from './outcome';

type State = 'received' | Stage | ActionResult['status'];

/** Any state but a final one may also end in `failed` or `cancelled`. A batch starts each step at `resolving_target`. */
const NEXT: Record<State, readonly State[]> = {
  received: ['resolving_target', 'waiting_for_user', 'succeeded'],
  resolving_target: ['checking_preconditions'],
  checking_preconditions: ['awaiting_confirmation', 'executing', 'waiting_for_user', 'recovering'],
  awaiting_confirmation: ['executing', 'waiting_for_user'],
  executing: ['verifying', 'recovering'],
  waiting_for_user: ['verifying', 'resolving_target', 'executing', 'waiting_for_user'],
  recovering: ['resolving_target', 'waiting_for_user'],
  verifying: ['waiting_for_user', 'resolving_target', 'succeeded'],
  succeeded: [],
  failed: [],
  cancelled: [],
};

export class Lifecycle {
  readonly #cancellation = new AbortController();
  state: State = 'received';
  /** The request that is waiting for an answer. */
  confirmation: ConfirmationRequest | undefined;
  /** What the step at hand is aimed at. */
  target: ActionProgress['resolvedTarget'];

  constructor(
    readonly handle: string,
    readonly actionId: string,
    private readonly emit: (type: 'action.progress' | 'action.confirmation.request', payload: object) => void,
  ) {}

  /** Aborts with the `Problem` that ends the action. */
  get signal(): AbortSignal {
    return this.#cancellation.signal;
  }

  get isOver(): boolean {
    return NEXT[this.state].length === 0;
  }

  enter(stage: Stage, progress: Omit<ActionProgress, 'actionHandle' | 'stage'> = {}): void {
    this.#move(stage);
    if (stage === 'checking_preconditions') this.target = progress.resolvedTarget;
    this.emit('action.progress', { actionHandle: this.handle, stage, ...progress });
  }

  requestConfirmation(request: Omit<ConfirmationRequest, 'actionHandle'>): ConfirmationRequest {
    this.enter('awaiting_confirmation');
    this.confirmation = { actionHandle: this.handle, ...request };
    this.emit('action.confirmation.request', this.confirmation);
    return this.confirmation;
  }

  cancel(message: string, reason: string): void {
    this.#cancellation.abort(new Problem('cancelled', message, { reason }));
  }

  /** Throws if the action has a result already. */
  finish(outcome: Outcome): ActionResult {
    this.#move(outcome.status);
    return { actionHandle: this.handle, actionId: this.actionId, ...outcome };
  }

  #move(state: State): void {
    const isEnding = (state === 'failed' || state === 'cancelled') && !this.isOver;
    if (!isEnding && !NEXT[this.state].includes(state))
      throw new Error(`An action cannot go from ${this.state} to ${state}.`);
    this.state = state;
    this.confirmation = undefined;
  }
}
