import { defaults } from '../../protocol/limits';
import { useBridge } from '../bridge';
import { t } from '../i18n';
import { Field, Form } from '../parts/Form';

export function PairForm({ autofocus }: { autofocus?: boolean }) {
  const { send } = useBridge();
  return (
    <Form<'code' | 'address'>
      submit={(typed) => send('pair', typed)}
      blame={{
        malformed_code: 'code',
        wrong_code: 'code',
        expired_code: 'code',
        bad_address: 'address',
        insecure_address: 'address',
        unreachable: 'address',
        not_a_controller: 'address',
      }}
      button={t('pair')}
      done={t('paired')}
    >
      <Field name="code" kind="code" label={t('pairCode')} placeholder="XXXX-XXXX" autofocus={autofocus} />
      <Field
        name="address"
        label={t('pairAddress')}
        hint={t('pairAddressHint')}
        placeholder={`127.0.0.1:${defaults.relayPort}`}
      />
    </Form>
  );
}
