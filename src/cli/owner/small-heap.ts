import { setFlagsFromString } from 'node:v8';

/**
 * Keeps V8's young generation at the size that start-up gave it. A busy relay would otherwise grow it by 30 MB that
 * hold nothing but garbage. `--max-semi-space-size` would say so too, but is only read before Node starts.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
}
