import { useState } from 'preact/hooks';
import type { Prompt } from '../messaging/popup';
import { Confirmation } from './Confirmation';
import type { Send } from './connection';
import { Handoff } from './Handoff';
import { useTranslate } from './i18n';

/** One prompt at a time, so that there is never a doubt about which one a button answers. */
export function PromptQueue({ prompts, send }: { prompts: Prompt[]; send: Send }) {
  const t = useTranslate();
  const [chosenId, choose] = useState<string>();
  const chosen = prompts.findIndex(({ id }) => id === chosenId);
  const position = Math.max(chosen, 0);
  const prompt = prompts[position];
  if (!prompt) return null;

  const turn = (by: number) => choose(prompts.at((position + by) % prompts.length)?.id);
  const answer = (agreed: boolean, reason?: string) => send({ type: 'answer', id: prompt.id, agreed, reason });
  const pager = prompts.length > 1 && (
    <nav class="pager" aria-label={t('queue')}>
      <p role="status">{t('queuePosition', [String(position + 1), String(prompts.length)])}</p>
      <button type="button" aria-label={t('queuePrevious')} onClick={() => turn(-1)}>
        ‹
      </button>
      <button type="button" aria-label={t('queueNext')} onClick={() => turn(1)}>
        ›
      </button>
    </nav>
  );
  return (
    <div class="queue">
      {pager}
      {prompt.kind === 'confirmation' ? (
        <Confirmation key={prompt.id} agent={prompt.agent} request={prompt.request} answer={answer} />
      ) : (
        <Handoff key={prompt.id} handoff={prompt} answer={answer} />
      )}
    </div>
  );
}
