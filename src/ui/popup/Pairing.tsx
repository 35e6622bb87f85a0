import { rich, t } from '../i18n';
import { PairForm } from '../link/PairForm';
import { Section } from '../parts/Section';

export function Pairing() {
  const guide = (
    <a href="/welcome.html" target="_blank" rel="noopener">
      {t('guide')}
    </a>
  );
  return (
    <Section title={t('pairTitle')} aside={guide}>
      <div class="panel padded stack loose">
        <p>{rich('pairHow')}</p>
        <PairForm autofocus />
      </div>
    </Section>
  );
}
