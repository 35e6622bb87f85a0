import { useState } from 'preact/hooks';
import type { Prompt } from '../../messaging/popup';
import { rich, t } from '../i18n';
import { Checkbox } from '../parts/Checkbox';
import { Notice } from '../parts/Notice';
import { AgentName, ControllerName, Origin, Quoted } from '../parts/Quoted';
import { destinationOf, intentOf, reasonsOf, valuesOf } from './describe';
import { GuardedButton } from './GuardedButton';
import { Fact, PromptCard } from './PromptCard';
import type { Answer } from './PromptQueue';
import { Values } from './Values';

interface Props {
  prompt: Extract<Prompt, { kind: 'confirmation' }>;
  answer: Answer;
}

export function Confirmation({ prompt, answer }: Props) {
  const { agent, controller, request, newSites } = prompt;
  const { key, subject } = intentOf(request);
  const { origin, target, setsOff } = request.preview;
  const destination = destinationOf(request);
  const what = subject ? <Quoted text={subject} limit={70} tellsOmitted /> : t('unnamedControl');
  return (
    <PromptCard prompt={prompt} origin={origin} controls={<Decision prompt={prompt} answer={answer} />}>
      <p class="sentence">{rich(key, <AgentName name={agent} />, what)}</p>
      <Notice tone="warning">
        <ul aria-label={t('why')}>
          {reasonsOf(request).map((reason) => (
            <li key={reason}>{t(reason)}</li>
          ))}
        </ul>
      </Notice>
      <dl>
        {setsOff && (
          <Fact label={t('setsOff')}>
            <Quoted text={setsOff} limit={70} />
          </Fact>
        )}
        {destination && (
          <Fact label={t('destination')}>
            <Origin origin={destination} />
          </Fact>
        )}
        {newSites.map((site) => (
          <Fact key={site} label={t('allowsSite')}>
            <Origin origin={site} />
          </Fact>
        ))}
        {target?.within && (
          <Fact label={t('within')}>
            <Quoted text={target.within} limit={200} />
          </Fact>
        )}
        <Fact label={t('through')}>
          <ControllerName name={controller} />
        </Fact>
      </dl>
      {request.grantor === 'controller' && <p class="hint">{t('controllerMayAnswer')}</p>}
      <Values values={valuesOf(request)} />
    </PromptCard>
  );
}

function Decision({ prompt: { newSites }, answer }: Props) {
  const [reason, setReason] = useState('');
  const [always, setAlways] = useState(false);
  // Deny is the form's button, so Enter in the field can only deny.
  const deny = (event: Event) => {
    event.preventDefault();
    answer({ agreed: false, reason: reason.trim() || undefined });
  };
  return (
    <>
      {newSites.length > 0 && (
        <Checkbox checked={always} onChange={setAlways}>
          {t(newSites.length === 1 ? 'alwaysNewSite' : 'alwaysNewSites')}
        </Checkbox>
      )}
      <form class="stack" onSubmit={deny}>
        <input
          type="text"
          aria-label={t('denyReason')}
          placeholder={t('denyReason')}
          autocomplete="off"
          maxLength={500}
          value={reason}
          onInput={({ currentTarget }) => setReason(currentTarget.value)}
        />
        <div class="card-buttons">
          <button type="submit">{t('deny')}</button>
          <GuardedButton label={t('approve')} onPress={() => answer({ agreed: true, always })} />
        </div>
      </form>
    </>
  );
}
