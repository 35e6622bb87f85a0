import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useTranslate, withElements } from './i18n';
import { Origin } from './Quoted';

interface Props {
  kind: 'confirmation' | 'handoff';
  origin: string;
  children: ComponentChildren;
  controls: ComponentChildren;
}

export function PromptCard({ kind, origin, children, controls }: Props) {
  const t = useTranslate();
  const card = useRef<HTMLElement>(null);

  // The card takes the focus and no button does: a screen reader reads it out, and a stray key does nothing.
  useEffect(() => {
    if (!document.activeElement?.closest('.pager')) card.current?.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }, []);

  return (
    <section
      ref={card}
      tabIndex={-1}
      class={`card ${kind}`}
      aria-labelledby="prompt"
      aria-describedby="prompt-site prompt-text"
    >
      <h2 id="prompt">{t(`title_${kind}`)}</h2>
      {/* Above all that scrolls, so that no amount of page text can push it out of sight. */}
      <p id="prompt-site" class="card-site">
        {withElements(t, 'onSite', [<Origin key="origin" origin={origin} />])}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long request scrolls, by keyboard too. */}
      <div id="prompt-text" class="card-text" tabIndex={0}>
        {children}
      </div>
      <div class="card-controls">
        <p class="muted legend">{t('quotedLegend')}</p>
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
