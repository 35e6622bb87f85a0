import type { RemoteForm as Typed } from '../../messaging/popup';
import { useBridge } from '../bridge';
import { t } from '../i18n';
import { Field, Form } from '../parts/Form';

export function RemoteForm() {
  const { send } = useBridge();
  return (
    <Form<keyof Typed>
      submit={(typed) => send('addRemote', typed)}
      blame={{
        bad_name: 'name',
        bad_address: 'address',
        insecure_address: 'address',
        unreachable: 'address',
        not_a_controller: 'address',
        bad_token: 'token',
      }}
      wording={{
        bad_address: 'remote_bad_address',
        unreachable: 'remote_unreachable',
        not_a_controller: 'remote_not_a_controller',
      }}
      button={t('remoteAdd')}
      done={t('remoteAdded')}
    >
      <Field name="name" label={t('remoteName')} />
      <Field name="address" label={t('remoteAddress')} placeholder="https://agents.example.com" />
      <Field name="token" kind="secret" label={t('remoteToken')} />
      <fieldset class="form">
        <legend class="hint">{t('remotePaths')}</legend>
        <Field name="sessionPath" label={t('remoteSessionPath')} placeholder="/uiap/sessions" />
        <Field
          name="messagePathTemplate"
          label={t('remoteMessagePath')}
          placeholder="/uiap/sessions/{sessionId}/messages"
        />
        <Field
          name="eventStreamPathTemplate"
          label={t('remoteEventPath')}
          placeholder="/uiap/sessions/{sessionId}/events"
        />
      </fieldset>
    </Form>
  );
}
