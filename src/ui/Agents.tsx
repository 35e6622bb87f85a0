import type { BackgroundToPopup } from '../messaging/popup';
import { useTranslate } from './i18n';
import { Quoted } from './Quoted';

export function AgentName({ name }: { name: string }) {
  const t = useTranslate();
  return name.trim() ? <Quoted text={name} limit={40} /> : t('agentUnnamed');
}

export function Agents({ agents }: { agents: BackgroundToPopup['agents'] }) {
  const t = useTranslate();
  return (
    <section aria-labelledby="agents">
      <h2 id="agents">{t('agents')}</h2>
      {agents.length > 0 && (
        <ul class="agents">
          {agents.map(({ sessionId, name }) => (
            <li key={sessionId}>
              <AgentName name={name} />
            </li>
          ))}
        </ul>
      )}
      <p class="muted">{t(agents.length > 0 ? 'agentsClaim' : 'agentsNone')}</p>
    </section>
  );
}
