import { useState } from 'preact/hooks';
import type { ConfirmationRequest } from '../protocol/action';
import { AgentName } from './Agents';
import { destinationOf, intentOf, reasonsOf, valuesOf } from './describe';
import { GuardedButton } from './GuardedButton';
import { useTranslate, withElements } from './i18n';
import { Fact, PromptCard } from './PromptCard';
import { Origin, Quoted } from './Quoted';
import { Values } from './Values';

interface Props {
  agent: string;
  request: ConfirmationRequest;
  answer: (agreed: boolean, reason?: string) => void;
}

export function Confirmation({ agent, request, answer }: Props) {
  const t = useTranslate();
  const { key, subject } = intentOf(request);
  const { origin, target } = request.preview;
  const destination = destinationOf(request);
  return (
    <PromptCard kind="confirmation" origin={origin} controls={<Decision answer={answer} />}>
      <p class="sentence">
        {withElements(t, key, [
          <AgentName key="agent" name={agent} />,
          subject ? <Quoted key="subject" text={subject} limit={70} tellsOmitted /> : t('unnamedControl'),
        ])}
      </p>
      <ul class="notice warning" aria-label={t('why')}>
        {reasonsOf(request).map((reason) => (
          <li key={reason}>{t(reason)}</li>
        ))}
      </ul>
      <dl>
        {destination && (
          <Fact label={t('destination')}>
            <Origin origin={destination} />
          </Fact>
        )}
        {target?.within && (
          <Fact label={t('within')}>
            <Quoted text={target.within} limit={200} />
          </Fact>
        )}
      </dl>
      <Values values={valuesOf(request)} />
    </PromptCard>
  );
}

function Decision({ answer }: Pick<Props, 'answer'>) {
  const t = useTranslate();
  const [reason, setReason] = useState('');
  // Deny is the form's button, so Enter in the field can only deny.
  const deny = (event: Event) => {
    event.preventDefault();
    answer(false, reason.trim() || undefined);
  };
  return (
    <form onSubmit={deny}>
      <input
        type="text"
        aria-label={t('denyReason')}
        placeholder={t('denyReason')}
        autocomplete="off"
        maxLength={500}
        value={reason}
        onInput={({ currentTarget }) => setReason(currentTarget.value)}
      />
      <div class="buttons">
        <button type="submit">{t('deny')}</button>
        <GuardedButton label={t('approve')} onPress={() => answer(true)} />
      </div>
    </form>
  );
}
