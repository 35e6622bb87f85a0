import type { BackgroundToPopup } from '../messaging/popup';
import type { Send } from './connection';
import { useTranslate } from './i18n';
import { Origin } from './Quoted';
import { displayText } from './text';

interface Props {
  tabs: BackgroundToPopup['sharedTabs'];
  refusal: BackgroundToPopup['shareRefusal'];
  send: Send;
}

export function SharedTabs({ tabs, refusal, send }: Props) {
  const t = useTranslate();
  // The second half of a double click may have been meant for a prompt or a row that has just gone.
  const share = ({ detail }: MouseEvent) => detail <= 1 && send({ type: 'share' });
  return (
    <section aria-labelledby="tabs">
      <h2 id="tabs">{t('tabs')}</h2>
      {tabs.length === 0 ? (
        <p class="muted">{t('tabsNone')}</p>
      ) : (
        <ul class="tabs">
          {tabs.map(({ tabId, title, origin }) => (
            <li key={tabId}>
              <div id={`tab-${tabId}`}>
                <bdi class="tab-title">{displayText(title, 120).shown || t('tabUntitled')}</bdi>
                <Origin origin={origin} />
              </div>
              <button type="button" aria-describedby={`tab-${tabId}`} onClick={() => send({ type: 'stop', tabId })}>
                {t('stop')}
              </button>
            </li>
          ))}
        </ul>
      )}
      <button type="button" class={tabs.length === 0 ? 'primary' : undefined} onClick={share}>
        {t('share')}
      </button>
      {refusal && (
        <p role="alert" class="notice warning">
          {t(`refusal_${refusal}`)}
        </p>
      )}
    </section>
  );
}
