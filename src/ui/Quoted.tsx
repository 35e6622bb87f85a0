import { useTranslate } from './i18n';
import { displayText } from './text';

/** Text from a page or an agent, which must never pass for ours. */
export function Quoted({ text, limit, tellsOmitted }: { text: string; limit: number; tellsOmitted?: boolean }) {
  const t = useTranslate();
  const { shown, omitted } = displayText(text, limit);
  if (!shown) return <span class="muted">{t('empty')}</span>;
  return (
    <>
      <q class="quoted">
        <bdi>{shown}</bdi>
      </q>
      {tellsOmitted && omitted > 0 && <span class="omitted">&nbsp;{t('moreCharacters', [String(omitted)])}</span>}
    </>
  );
}

/** Longer than any host name, because it is the end of one that says whose it is. */
const ORIGIN_LIMIT = 300;

export function Origin({ origin }: { origin: string }) {
  return (
    <bdi class="origin" dir="ltr">
      {displayText(origin.replace(/^https:\/\//, ''), ORIGIN_LIMIT).shown}
    </bdi>
  );
}
