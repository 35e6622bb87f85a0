import type { ComponentChildren } from 'preact';
import { t } from '../i18n';
import { Icon } from '../parts/Icon';

interface Props {
  number: number;
  title: string;
  isDone: boolean;
  children: ComponentChildren;
}

export function Step({ number, title, isDone, children }: Props) {
  return (
    <li class={isDone ? 'step done' : 'step'}>
      <span class="step-mark" aria-hidden="true">
        {isDone ? <Icon name="check" /> : number}
      </span>
      <section class="stack" aria-labelledby={`step-${number}`}>
        <div class="spread">
          <h2 id={`step-${number}`}>{title}</h2>
          {isDone && <span class="badge good">{t('stepDone')}</span>}
        </div>
        {children}
      </section>
    </li>
  );
}
