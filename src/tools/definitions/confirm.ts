import type { ActionResult } from '../../client';
import { replyToError } from '../failures';
import { awaitResult, idOf } from '../perform';
import { report, stepsOf } from '../report';
import { type Call, defineTool, Interruption, type Reply, UsageError } from '../tool';

function answer(id: string, approve: boolean, call: Call): Promise<ActionResult> {
  return call.connection.use(async (client) => {
    const waiting = (await client.unfinished()).flatMap(({ confirmation }) => confirmation ?? []);
    const request = waiting.find((each) => idOf(each) === id);
    if (!request)
      throw new UsageError(
        'No such request is waiting: it was answered, withdrawn or too old. Look at the page before you retry.',
      );
    if (approve && request.grantor !== 'controller')
      throw new UsageError('Only the person can approve this, in the popup.');
    const decide = ({ confirmationId }: typeof request) =>
      confirmationId === request.confirmationId ? approve : undefined;
    return awaitResult((options) => client.follow(request.actionHandle, options), call, decide);
  });
}

/** On another page, a field's name may stand for another record's. */
function hasMoved(result: ActionResult): boolean {
  return [result, ...stepsOf(result)].some(({ metadata }) => metadata?.changes?.route);
}

export const confirmTool = defineTool({
  name: 'confirm',
  description:
    'Answers a request for approval, only when a reply says that the person has left it to you. That reply is an error only because nothing is done yet.',
  parameters: { id: { type: 'string', required: true }, approve: { type: 'boolean', required: true } },
  async run({ id, approve }, call) {
    const key = id.trim().toLowerCase();
    const sequel = call.sequels?.get(key);
    const result = await answer(key, approve, call).catch((error) => {
      // A batch asks again for its next risky step.
      if (sequel && error instanceof Interruption) call.sequels?.set((error.reply.data as { id: string }).id, sequel);
      throw error;
    });
    const isDropped = !approve && result.error?.code === 'confirmation_denied' && result.sideEffectState === 'none';
    const reply: Reply = isDropped
      ? { outcome: 'done', text: 'Dropped. Nothing was done.', data: result }
      : await report([result], call);
    if (!sequel) return reply;
    call.sequels?.clear();
    if (result.status !== 'succeeded' || hasMoved(result))
      return { ...reply, text: `${reply.text}\nThe later fields were left as they are.` };
    const rest = await sequel(call).catch((error) => replyToError(error, call));
    return { ...rest, text: `${reply.text}\nThen: ${rest.text}` };
  },
});
