import type { Prompt } from '../messaging/popup';
import { AgentName } from './Agents';
import { GuardedButton } from './GuardedButton';
import { useTranslate, withElements } from './i18n';
import { PromptCard } from './PromptCard';
import { Quoted } from './Quoted';

interface Props {
  handoff: Extract<Prompt, { kind: 'handoff' }>;
  answer: (agreed: boolean) => void;
}

export function Handoff({ handoff: { agent, note, origin, canContinue }, answer }: Props) {
  const t = useTranslate();
  const controls = (
    <div class="buttons">
      <button type="button" onClick={() => answer(false)}>
        {t('cancel')}
      </button>
      {canContinue && <GuardedButton label={t('continue')} onPress={() => answer(true)} />}
    </div>
  );
  return (
    <PromptCard kind="handoff" origin={origin} controls={controls}>
      <p class="sentence">{withElements(t, 'handoffWaits', [<AgentName key="agent" name={agent} />])}</p>
      <p>
        <Quoted text={note} limit={600} tellsOmitted />
      </p>
      <p>{t(canContinue ? 'handoffThenContinue' : 'handoffInPage')}</p>
    </PromptCard>
  );
}
