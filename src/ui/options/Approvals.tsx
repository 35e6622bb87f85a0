import { useState } from 'preact/hooks';
import type { ControllerView, Strictness } from '../../messaging/popup';
import { useBridge, useCommand } from '../bridge';
import { rich, t } from '../i18n';
import { Refused } from '../parts/Notice';
import { Question } from '../parts/Question';
import { ControllerName } from '../parts/Quoted';
import { Section } from '../parts/Section';

const LEVELS: Strictness[] = ['risky', 'every_change', 'read_only'];

export function Approvals() {
  const { controllers, strictness } = useBridge().state;
  const [send, refusal] = useCommand();
  return (
    <>
      <Section title={t('strictness')}>
        <div role="radiogroup" aria-label={t('strictness')} class="panel rows">
          {LEVELS.map((level) => (
            <label key={level} class="check">
              <input
                type="radio"
                name="strictness"
                checked={level === strictness}
                onChange={() => send('setStrictness', { strictness: level })}
              />
              <span>
                <strong>{t(`strictness_${level}`)}</strong>
                <span class="muted">{t(`strictness_${level}_text`)}</span>
              </span>
            </label>
          ))}
        </div>
        <Refused refusal={refusal} />
      </Section>
      <Section title={t('handOver')}>
        <p class="muted">{t('handOverText')}</p>
        <ul class="panel rows">
          {controllers.map((controller) => (
            <HandOver key={controller.id} {...controller} />
          ))}
          {controllers.length === 0 && <li class="muted">{t('controllersNone')}</li>}
        </ul>
      </Section>
    </>
  );
}

function HandOver({ id, kind, name, approves }: ControllerView) {
  const [send, refusal] = useCommand();
  const [isAsking, setAsking] = useState(false);
  const set = (wanted: boolean) => send('setApproves', { controllerId: id, approves: wanted });
  const controller = <ControllerName name={name} />;

  // The box shows what is stored, and never what was only asked for.
  function onClick(event: Event): void {
    event.preventDefault();
    if (approves) void set(false);
    else setAsking(true);
  }

  return (
    <li class="stack">
      <label class="check">
        <input type="checkbox" checked={approves} disabled={kind === 'launch'} onClick={onClick} />
        <span>
          <strong>{rich('handOverTo', controller)}</strong>
          <span class={approves ? 'caution' : 'muted'}>{t(approves ? 'handedOver' : 'notHandedOver')}</span>
        </span>
      </label>
      <Refused refusal={refusal} />
      {isAsking && (
        <Question
          title={rich('handOverQuestion', controller)}
          text={t('handOverWarning')}
          yes={t('handOverYes')}
          onYes={() => set(true)}
          onClose={() => setAsking(false)}
        />
      )}
    </li>
  );
}
