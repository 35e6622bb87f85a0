import type { Prompt } from '../../messaging/popup';
import { rich, t } from '../i18n';
import { Button } from '../parts/Button';
import { AgentName, Quoted } from '../parts/Quoted';
import { GuardedButton } from './GuardedButton';
import { PromptCard } from './PromptCard';
import type { Answer } from './PromptQueue';

export function Handoff({ prompt, answer }: { prompt: Extract<Prompt, { kind: 'handoff' }>; answer: Answer }) {
  const { agent, note, origin, canContinue } = prompt;
  const controls = (
    <div class="card-buttons">
      <Button onPress={() => answer({ agreed: false })}>{t('cancel')}</Button>
      {canContinue && <GuardedButton label={t('continue')} onPress={() => answer({ agreed: true })} />}
    </div>
  );
  return (
    <PromptCard prompt={prompt} origin={origin} controls={controls}>
      <p class="sentence">{rich('handoffWaits', <AgentName name={agent} />)}</p>
      <p class="muted">{t(canContinue ? 'handoffThenContinue' : 'handoffInPage')}</p>
      <p class="note">
        <Quoted text={note} limit={600} tellsOmitted />
      </p>
    </PromptCard>
  );
}
