import browser from 'webextension-polyfill';
import { useBridge } from '../bridge';
import { t } from '../i18n';
import { LinkSummary } from '../link/LinkState';
import { Button } from '../parts/Button';
import { Logo } from '../parts/Logo';
import { Notice } from '../parts/Notice';
import { Obstacles } from '../parts/Obstacles';
import { PromptQueue } from '../prompts/PromptQueue';
import { Activity } from './Activity';
import { BrokenLinks, Connections } from './Connections';
import { Pairing } from './Pairing';
import { Share } from './Share';
import { SharedTabs } from './SharedTabs';

export function Popup() {
  const { controllers, sharedTabs, prompts, strictness, unreadable } = useBridge().state;
  const isPaired = controllers.length > 0;
  const isWorking = !unreadable.includes('settings');
  return (
    <>
      <header>
        <Logo />
        <h1>{t('name')}</h1>
        <LinkSummary />
        <Button kind="quiet" icon="settings" label={t('settings')} onPress={() => browser.runtime.openOptionsPage()} />
      </header>
      <main>
        <PromptQueue />
        <Obstacles />
        <BrokenLinks />
        {isWorking && !isPaired && <Pairing />}
        {isWorking && isPaired && prompts.length === 0 && <Share />}
        {(isPaired || sharedTabs.length > 0) && <SharedTabs />}
        {isWorking && strictness === 'read_only' && (
          <Notice tone="info">
            <p>{t('readOnlyNow')}</p>
          </Notice>
        )}
        {isPaired && <Connections />}
        {isPaired && <Activity />}
      </main>
    </>
  );
}
