// What keeps the extension from working at all, on whichever page the person is.
import browser from 'webextension-polyfill';
import { useBridge, useCommand } from '../bridge';
import { t } from '../i18n';
import { Button } from './Button';
import { Notice, Refused } from './Notice';

export function Obstacles() {
  const { state } = useBridge();
  return (
    <>
      {state.unreadable.includes('settings') && <UnreadableSettings />}
      {!state.hasHostAccess && <NoHostAccess />}
    </>
  );
}

function UnreadableSettings() {
  const [send, refusal] = useCommand();
  return (
    <>
      <Notice tone="bad" isAlert>
        <strong>{t('unreadableTitle')}</strong>
        <p>{t('unreadableSettings')}</p>
        <Button grants onPress={() => send('resetSettings', null)}>
          {t('resetSettings')}
        </Button>
      </Notice>
      <Refused refusal={refusal} />
    </>
  );
}

function NoHostAccess() {
  // The browser takes this request only straight from a press.
  const restore = () => browser.permissions.request({ origins: ['<all_urls>'] });
  return (
    <Notice tone="warning">
      <strong>{t('hostAccessTitle')}</strong>
      <p>{t('hostAccess')}</p>
      <Button onPress={restore}>{t('hostAccessRestore')}</Button>
    </Notice>
  );
}
