import { useState } from 'preact/hooks';
import type { ControllerView } from '../../messaging/popup';
import { useBridge, useCommand } from '../bridge';
import { rich, t } from '../i18n';
import { isBroken, LinkBadge, Remedy } from '../link/LinkState';
import { PairForm } from '../link/PairForm';
import { announce } from '../parts/Announcer';
import { Button } from '../parts/Button';
import { Field, Form } from '../parts/Form';
import { Notice, Refused } from '../parts/Notice';
import { Question } from '../parts/Question';
import { ControllerName, Origin } from '../parts/Quoted';
import { Section } from '../parts/Section';
import { RemoteForm } from './RemoteForm';

export function Controllers() {
  const { state, send } = useBridge();
  return (
    <>
      <Section title={t('controllersPaired')}>
        <ul class="panel rows">
          {state.controllers.map((controller) => (
            <Controller key={controller.id} controller={controller} />
          ))}
          {state.controllers.length === 0 && <li class="muted">{t('controllersNone')}</li>}
        </ul>
      </Section>
      <Section title={t('controllersAdd')}>
        <div class="panel rows">
          <details name="add" open={state.controllers.length === 0}>
            <summary>{t('pairTitle')}</summary>
            <p class="muted">{rich('pairHow')}</p>
            <PairForm />
          </details>
          <details name="add">
            <summary>{t('remoteTitle')}</summary>
            <p class="muted">{rich('remoteHow')}</p>
            <RemoteForm />
          </details>
        </div>
      </Section>
      <Section title={t('browser')}>
        <div class="panel padded stack">
          <Form<'name'>
            isInline
            submit={(typed) => send('setBrowserName', typed)}
            blame={{ bad_name: 'name' }}
            button={t('rename')}
            done={t('saved')}
          >
            <Field name="name" label={t('fieldName')} defaultValue={state.browserName} />
          </Form>
          <p class="hint">{rich('browserNameHint', <ControllerName name={state.browserName} />)}</p>
        </div>
      </Section>
    </>
  );
}

function Controller({ controller }: { controller: ControllerView }) {
  const { id, kind, name, address, state } = controller;
  const [send, refusal] = useCommand();
  const [isAsking, setAsking] = useState(false);
  const about = `controller-${id}`;

  async function revoke(): Promise<void> {
    if (!(await send('revoke', { controllerId: id })).refusal) announce(t('revoked'));
  }

  return (
    <li class="stack">
      <div class="spread">
        <div id={about}>
          <strong>
            <ControllerName name={name} />
          </strong>
          <p class="hint">
            {t(`kind_${kind}`)} · <Origin origin={address} />
          </p>
        </div>
        <LinkBadge state={state} />
        {kind !== 'launch' && (
          <Button kind="danger" about={about} onPress={() => setAsking(true)}>
            {t('revoke')}
          </Button>
        )}
      </div>
      {isBroken(controller) && (
        <Notice tone="warning">
          <Remedy controller={controller} />
        </Notice>
      )}
      <Refused refusal={refusal} />
      {isAsking && (
        <Question
          title={rich('revokeQuestion', <ControllerName name={name} />)}
          text={t('revokeText')}
          yes={t('revokeYes')}
          onYes={revoke}
          onClose={() => setAsking(false)}
        />
      )}
    </li>
  );
}
