// Shapes of results and requests that many tests share.
import type { RuntimeError, SideEffectState } from '../../src/protocol/action';
import type { SuccessSignal } from '../../src/protocol/signal';

export const SUCCEEDED = { status: 'succeeded' };

export const failed = (code: RuntimeError['code'], sideEffectState: SideEffectState = 'none') => ({
  status: 'failed',
  error: { code },
  sideEffectState,
});

export const cancelled = (reason: string) => ({ status: 'cancelled', error: { detail: { reason } } });

/** For a target that will never be ready, so that the test need not sit out the default. */
export const BRIEFLY = { timeoutMs: 700 };

export const expecting = (...signals: SuccessSignal[]) => ({ verification: { signals } });

/** For signals that will never come. */
export const doubting = (...signals: SuccessSignal[]) => ({ verification: { signals, timeoutMs: 300 } });
