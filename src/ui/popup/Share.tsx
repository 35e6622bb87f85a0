import { useState } from 'preact/hooks';
import type { BridgeState } from '../../messaging/popup';
import { useBridge, useCommand } from '../bridge';
import { rich, t } from '../i18n';
import { announce } from '../parts/Announcer';
import { Button } from '../parts/Button';
import { Checkbox } from '../parts/Checkbox';
import { Notice, Refused } from '../parts/Notice';
import { Section } from '../parts/Section';
import { TabName } from './TabName';

type ActiveTab = NonNullable<BridgeState['activeTab']>;

/** The active tab, while it is not shared. */
export function Share() {
  const { activeTab, sharedTabs, shortcut } = useBridge().state;
  if (!activeTab || sharedTabs.some(({ tabId }) => tabId === activeTab.tabId)) return null;
  const { tabId, title, site, refusal } = activeTab;
  const keys = shortcut && !refusal && <p class="hint">{rich('shortcut', <kbd>{shortcut}</kbd>)}</p>;
  return (
    <Section title={t('thisTab')} aside={keys}>
      <div class="panel padded stack loose">
        <TabName id="active-tab" title={title} site={site} />
        {refusal ? (
          <Notice tone="info">
            <p>{t(`refusal_${refusal}`)}</p>
          </Notice>
        ) : (
          <Offer key={`${tabId} ${site}`} {...activeTab} />
        )}
      </div>
    </Section>
  );
}

function Offer({ tabId, site }: ActiveTab) {
  const isAlways = useBridge().state.sites.some((each) => each.site === site && each.rule === 'always');
  const [send, refusal] = useCommand();
  const [wantsAlways, setWantsAlways] = useState(false);

  async function share(): Promise<void> {
    const reply = await send('share', { tabId, rule: isAlways || wantsAlways ? 'always' : 'once' });
    if (!reply.refusal) announce(t('markerShared'));
  }

  return (
    <>
      <Button kind="primary" about="active-tab" grants onPress={share}>
        {t('share')}
      </Button>
      {isAlways ? (
        <p class="hint">{t('siteIsAlways')}</p>
      ) : (
        <Checkbox checked={wantsAlways} onChange={setWantsAlways}>
          {t('alwaysSite')}
        </Checkbox>
      )}
      <Refused refusal={refusal} />
    </>
  );
}
