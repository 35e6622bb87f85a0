import { useState } from 'preact/hooks';
import type { CommandParams } from '../../messaging/popup';
import { useBridge, useCommand } from '../bridge';
import { t } from '../i18n';
import { announce } from '../parts/Announcer';
import { Button } from '../parts/Button';
import { Refused } from '../parts/Notice';
import { Confirmation } from './Confirmation';
import { Handoff } from './Handoff';

export type Answer = (answer: Omit<CommandParams<'answer'>, 'id'>) => void;

/** One prompt at a time, so that there is never a doubt about which one a button answers. */
export function PromptQueue() {
  const { prompts } = useBridge().state;
  const [send, refusal] = useCommand();
  const [chosenId, choose] = useState<string>();
  const chosen = prompts.findIndex(({ id }) => id === chosenId);
  const position = Math.max(chosen, 0);
  const prompt = prompts[position];
  if (!prompt) return <Refused refusal={refusal} />;

  const turn = (by: number) => choose(prompts.at((position + by) % prompts.length)?.id);
  const answer: Answer = async (given) => {
    const reply = await send('answer', { id: prompt.id, ...given });
    if (!reply.refusal) announce(t(`answered_${prompt.kind}_${given.agreed ? 'yes' : 'no'}`));
  };
  return (
    <div class="queue stack">
      {prompts.length > 1 && (
        <nav class="pager" aria-label={t('queue')}>
          <p role="status">{t('queuePosition', position + 1, prompts.length)}</p>
          <Button icon="previous" label={t('queuePrevious')} onPress={() => turn(-1)} />
          <Button icon="next" label={t('queueNext')} onPress={() => turn(1)} />
        </nav>
      )}
      {prompt.kind === 'confirmation' ? (
        <Confirmation key={prompt.id} prompt={prompt} answer={answer} />
      ) : (
        <Handoff key={prompt.id} prompt={prompt} answer={answer} />
      )}
      <Refused refusal={refusal} />
    </div>
  );
}
