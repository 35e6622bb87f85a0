import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Prompt } from '../../messaging/popup';
import { useBridge } from '../bridge';
import { rich, t } from '../i18n';
import { Button } from '../parts/Button';
import { Icon } from '../parts/Icon';
import { Origin } from '../parts/Quoted';
import { Countdown } from './Countdown';

interface Props {
  prompt: Prompt;
  origin: string;
  children: ComponentChildren;
  controls: ComponentChildren;
}

export function PromptCard({ prompt: { id, kind, tabId, until }, origin, children, controls }: Props) {
  const { send } = useBridge();
  const card = useRef<HTMLElement>(null);

  // The card takes the focus and no button does: a screen reader reads it out, and a stray key does nothing.
  useLayoutEffect(() => {
    if (!document.activeElement?.closest('.pager')) card.current?.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }, []);

  return (
    <section
      ref={card}
      tabIndex={-1}
      class={`panel card ${kind}`}
      aria-labelledby="prompt"
      aria-describedby="prompt-site prompt-text"
    >
      <div class="card-title">
        <Icon name={kind === 'confirmation' ? 'shield' : 'person'} />
        <h2 id="prompt">{t(`title_${kind}`)}</h2>
        <Countdown until={until} />
      </div>
      {/* Above all that scrolls, so that no amount of page text can push it out of sight. */}
      <div class="card-site">
        <Button kind="quiet" icon="eye" onPress={() => send('show', { tabId, promptId: id })}>
          {t('showMe')}
        </Button>
        <p id="prompt-site">{rich('onSite', <Origin origin={origin} />)}</p>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long request scrolls, by keyboard too. */}
      <div id="prompt-text" class="card-text stack" tabIndex={0}>
        {children}
      </div>
      <div class="card-controls stack">
        <p class="hint">{t('quotedLegend')}</p>
        {controls}
      </div>
    </section>
  );
}

export function Fact({ label, children }: { label: ComponentChildren; children: ComponentChildren }) {
  return (
    <>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </>
  );
}
