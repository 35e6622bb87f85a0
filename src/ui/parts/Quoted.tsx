import { t } from '../i18n';
import { displayText } from '../text';

/** Text from a page or an agent, which must never pass for ours. */
export function Quoted({ text, limit, tellsOmitted }: { text: string; limit: number; tellsOmitted?: boolean }) {
  const { shown, omitted } = displayText(text, limit);
  if (!shown) return <span class="muted">{t('empty')}</span>;
  return (
    <>
      <q class="quoted">
        <bdi>{shown}</bdi>
      </q>
      {tellsOmitted && omitted > 0 && <span class="omitted">{t('moreCharacters', omitted)}</span>}
    </>
  );
}

export function AgentName({ name }: { name: string }) {
  const { shown } = displayText(name, 100);
  if (!shown) return t('agentUnnamed');
  return (
    <span class="agent-name" title={shown}>
      <Quoted text={name} limit={40} />
    </span>
  );
}

/** The person chose it, or the extension did. */
export function ControllerName({ name }: { name: string }) {
  return <bdi>{displayText(name, 60).shown}</bdi>;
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
