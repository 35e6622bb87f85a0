import { awaitResult, idOf } from '../perform';
import { report } from '../report';
import { defineTool, UsageError } from '../tool';

export const confirmTool = defineTool({
  name: 'confirm',
  description: 'Answers a request for approval, only when a reply says that the person has left it to you.',
  parameters: { id: { type: 'string', required: true }, approve: { type: 'boolean', required: true } },
  async run({ id, approve }, call) {
    const result = await call.connection.use(async (client) => {
      const waiting = (await client.unfinished()).flatMap(({ confirmation }) => confirmation ?? []);
      const request = waiting.find((each) => idOf(each) === id.trim().toLowerCase());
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
    return isDropped ? { outcome: 'done', text: 'Dropped. Nothing was done.', data: result } : report([result], call);
  },
});
