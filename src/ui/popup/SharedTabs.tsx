import type { BridgeState, Hold } from '../../messaging/popup';
import { useBridge, useCommand } from '../bridge';
import { t } from '../i18n';
import { announce } from '../parts/Announcer';
import { Button } from '../parts/Button';
import { Notice, Refused } from '../parts/Notice';
import { Section } from '../parts/Section';
import { TabName } from './TabName';

export function SharedTabs() {
  const { sharedTabs, activeTab } = useBridge().state;
  return (
    <Section title={t('tabs')}>
      {sharedTabs.length === 0 ? (
        <p class="muted">{t('tabsNone')}</p>
      ) : (
        <ul class="panel rows">
          {sharedTabs.map((tab) => (
            <SharedTab key={tab.tabId} {...tab} isActive={tab.tabId === activeTab?.tabId} />
          ))}
        </ul>
      )}
    </Section>
  );
}

type Props = BridgeState['sharedTabs'][number] & { isActive: boolean };

function SharedTab({ tabId, title, origin, isAllowed, hold, isActive }: Props) {
  const [send, refusal] = useCommand();
  const about = `tab-${tabId}`;
  const isPaused = hold === 'paused';
  const isTakenOver = hold === 'taken_over';
  const toggle = (chosen: Hold) => () => send('hold', { tabId, hold: hold === chosen ? undefined : chosen });

  async function stop(): Promise<void> {
    if (!(await send('stop', { tabId })).refusal) announce(t('stopped'));
  }

  return (
    <li class="stack">
      <div class="spread">
        <TabName id={about} title={title} site={origin} />
        {!isActive && (
          <Button kind="quiet" icon="eye" label={t('showTab')} about={about} onPress={() => send('show', { tabId })} />
        )}
        <span role="status" class={`badge ${hold || !isAllowed ? 'warning' : 'good'}`}>
          {t(`tab_${hold ?? (isAllowed ? 'shared' : 'elsewhere')}`)}
        </span>
      </div>
      <div class="tab-controls">
        <Button
          icon={isPaused ? 'play' : 'pause'}
          kind={isPaused ? 'primary' : undefined}
          about={about}
          grants={isPaused}
          disabled={isTakenOver}
          onPress={toggle('paused')}
        >
          {t(isPaused ? 'resume' : 'pause')}
        </Button>
        <Button
          icon={isTakenOver ? 'play' : 'person'}
          kind={isTakenOver ? 'primary' : undefined}
          about={about}
          grants={isTakenOver}
          onPress={toggle('taken_over')}
        >
          {t(isTakenOver ? 'handBack' : 'takeOver')}
        </Button>
        <Button icon="stop" kind="danger" about={about} onPress={stop}>
          {t('stop')}
        </Button>
      </div>
      {hold && <p class="hint">{t(`hold_${hold}`)}</p>}
      {!isAllowed && <Elsewhere key={origin} origin={origin} about={about} />}
      <Refused refusal={refusal} />
    </li>
  );
}

/** It allows the site that is shown, wherever the tab has gone since, and leaves a hold as it is. */
function Elsewhere({ origin, about }: { origin: string; about: string }) {
  const { sites } = useBridge().state;
  const [send, refusal] = useCommand();
  const host = `.${URL.parse(origin)?.hostname}`;
  const isBlocked = sites.some(({ site, rule }) => rule === 'blocked' && host.endsWith(`.${site}`));
  return (
    <>
      <Notice tone="warning">
        <p>{t(isBlocked ? 'tabBlocked' : 'tabElsewhere')}</p>
        {!isBlocked && (
          <Button about={about} grants onPress={() => send('setSite', { site: origin, rule: 'once' })}>
            {t('allowSite')}
          </Button>
        )}
      </Notice>
      <Refused refusal={refusal} />
    </>
  );
}
