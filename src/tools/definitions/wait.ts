import type { ActionResult, SuccessSignal } from '../../client';
import { pause } from '../../client/time';
import { limits } from '../../protocol/limits';
import { fold } from '../../protocol/text';
import { perform } from '../perform';
import { report } from '../report';
import { BARE_TARGET, optionalTarget } from '../target';
import { type Call, defineTool, UsageError } from '../tool';

const DEFAULT_SECONDS = 10;
const POLL_MS = 250;

function signalled(signal: SuccessSignal, timeoutMs: number, call: Call): Promise<ActionResult> {
  return perform({ actionId: 'x.wait', verification: { signals: [signal], timeoutMs } }, call, true);
}

/** No signal says that a text has gone, so the page is read until it has. */
async function textGone(text: string, timeoutMs: number, call: Call): Promise<ActionResult> {
  for (const until = Date.now() + timeoutMs; ; await pause(POLL_MS, call.signal)) {
    const read = await perform({ actionId: 'ui.read', args: { maxLength: limits.textLength } }, call, true);
    const result = { ...read, actionId: 'x.wait', returnValue: undefined };
    if (read.status !== 'succeeded' || !fold(String(read.returnValue?.text)).includes(fold(text))) return result;
    if (Date.now() >= until)
      return { ...result, status: 'failed', error: { code: 'verification_failed', message: '' } };
  }
}

export const waitTool = defineTool({
  name: 'wait',
  description: 'Waits until a text or an element shows, or with gone until it does not. Actions wait by themselves.',
  isReadOnly: true,
  parameters: {
    text: { type: 'string' },
    ...BARE_TARGET,
    gone: { type: 'boolean' },
    seconds: { type: 'integer', description: `Default ${DEFAULT_SECONDS}` },
  },
  async run({ gone = false, seconds = DEFAULT_SECONDS, ...args }, call) {
    // What is not there yet has no role to look up.
    const isElement = Boolean(args.ref?.trim() || args.role?.trim());
    const text = args.text?.trim() || (isElement ? '' : args.name?.trim());
    if (isElement === Boolean(text)) throw new UsageError('Say what to wait for: either text, or an element.');
    const timeoutMs = seconds * 1000;
    if (timeoutMs > limits.timeoutMs) throw new UsageError(`seconds must be at most ${limits.timeoutMs / 1000}.`);

    const target = isElement ? (await optionalTarget(args, call))?.ref : undefined;
    const signal: SuccessSignal = text
      ? { kind: 'text.visible', text }
      : { kind: 'element.state', state: { visible: !gone }, target };
    const result = await (text && gone ? textGone(text, timeoutMs, call) : signalled(signal, timeoutMs, call));
    const state = gone ? 'It still shows' : isElement ? 'No element, or more than one, matches' : 'It does not show';
    if (result.error?.code === 'verification_failed')
      result.error.message = `${state} after ${seconds} s. Take a snapshot.`;
    return report([result], call, gone ? 'It is gone.' : 'It shows.');
  },
});
