import { useEffect, useRef, useState } from 'preact/hooks';
import { Audit } from '../audit/Audit';
import { t } from '../i18n';
import { Icon } from '../parts/Icon';
import { Logo } from '../parts/Logo';
import { Obstacles } from '../parts/Obstacles';
import { Approvals } from './Approvals';
import { Controllers } from './Controllers';
import { Sites } from './Sites';

const VIEWS = [
  { id: 'controllers', icon: 'link', View: Controllers },
  { id: 'approvals', icon: 'shield', View: Approvals },
  { id: 'sites', icon: 'site', View: Sites },
  { id: 'audit', icon: 'list', View: Audit },
] as const;

export function Options() {
  const [hash, setHash] = useState(location.hash);
  const heading = useRef<HTMLHeadingElement>(null);
  const current = VIEWS.find(({ id }) => `#${id}` === hash) ?? VIEWS[0];

  useEffect(() => {
    const follow = () => {
      setHash(location.hash);
      requestAnimationFrame(() => heading.current?.focus());
    };
    window.addEventListener('hashchange', follow);
    return () => window.removeEventListener('hashchange', follow);
  }, []);

  return (
    <div class="options">
      <header>
        <p class="brand">
          <Logo />
          {t('name')}
        </p>
        <nav aria-label={t('settings')}>
          {VIEWS.map(({ id, icon }) => (
            <a key={id} href={`#${id}`} aria-current={id === current.id ? 'page' : undefined}>
              <Icon name={icon} />
              {t(id)}
            </a>
          ))}
          <a href="/welcome.html">
            <Icon name="info" />
            {t('guide')}
          </a>
        </nav>
      </header>
      <main class={`view-${current.id}`}>
        <div class="stack tight">
          <h1 ref={heading} tabIndex={-1}>
            {t(current.id)}
          </h1>
          <p class="muted">{t(`${current.id}Intro`)}</p>
        </div>
        <Obstacles />
        <current.View />
      </main>
    </div>
  );
}
