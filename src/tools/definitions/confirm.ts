import { replyToError } from '../failures';
import { awaitResult, idOf } from '../perform';
import { report } from '../report';
import { defineTool, type Reply, UsageError } from '../tool';

export const confirmTool = defineTool({
  name: 'confirm',
  description:
    'Answers a request for approval, only when a reply says that the person has left it to you. That reply is an error only because nothing is done yet.',
  parameters: { id: { type: 'string', required: true }, approve: { type: 'boolean', required: true } },
  async run({ id, approve }, call) {
    const key = id.trim().toLowerCase();
    const result = await call.connection.use(async (client) => {
      const waiting = (await client.unfinished()).flatMap(({ confirmation }) => confirmation ?? []);
      const request = waiting.find((each) => idOf(each) === key);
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
    const isDropped = !approve && result.error?.code === 'confirmation_denied' && result.sideEffectState === 'none';
    const reply: Reply = isDropped
      ? { outcome: 'done', text: 'Dropped. Nothing was done.', data: result }
      : await report([result], call);
    const sequel = call.sequels?.get(key);
    if (!sequel) return reply;
    call.sequels?.delete(key);
    if (result.status !== 'succeeded')
      return { ...reply, text: `${reply.text}\nThe later fields were left as they are.` };
    const rest = await sequel(call).catch((error) => replyToError(error, call));
    return { ...rest, text: `${reply.text}\nThen: ${rest.text}` };
  },
});
