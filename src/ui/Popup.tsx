import type { BackgroundToPopup } from '../messaging/popup';
import { Agents } from './Agents';
import type { Send } from './connection';
import { useTranslate } from './i18n';
import { LinkAdvice, LinkStatus } from './Link';
import { PromptQueue } from './PromptQueue';
import { SharedTabs } from './SharedTabs';

/** Without a `state`, the background has not answered yet or is restarting. */
export function Popup({ state, send }: { state: BackgroundToPopup | undefined; send: Send }) {
  const t = useTranslate();
  return (
    <>
      <header>
        <img src="/icon/48.png" alt="" width={24} height={24} />
        <h1>UIAP Bridge</h1>
        <LinkStatus link={state?.link} />
      </header>
      {state ? (
        <main>
          <PromptQueue prompts={state.prompts} send={send} />
          <LinkAdvice link={state.link} />
          <SharedTabs tabs={state.sharedTabs} refusal={state.shareRefusal} send={send} />
          {state.link.state !== 'unpaired' && <Agents agents={state.agents} />}
        </main>
      ) : (
        <main>
          <p class="muted">{t('backgroundAway')}</p>
        </main>
      )}
    </>
  );
}
