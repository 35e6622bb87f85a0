import { t } from '../i18n';
import { Origin } from '../parts/Quoted';
import { displayText } from '../text';

export function TabName({ id, title, site }: { id: string; title: string; site: string | undefined }) {
  return (
    <div id={id} class="tab-name">
      <bdi class="tab-title">{displayText(title, 120).shown || t('tabUntitled')}</bdi>
      {site && <Origin origin={site} />}
    </div>
  );
}
