import type { ControllerView } from '../../messaging/popup';
import { useBridge, useCommand } from '../bridge';
import { t } from '../i18n';
import { isBroken, LinkBadge, Remedy } from '../link/LinkState';
import { Button } from '../parts/Button';
import { Notice, Refused } from '../parts/Notice';
import { AgentName, ControllerName } from '../parts/Quoted';
import { Section } from '../parts/Section';

const MOST_AGENTS = 6;

export function BrokenLinks() {
  const { controllers } = useBridge().state;
  const [send, refusal] = useCommand();
  return (
    <>
      {controllers.filter(isBroken).map((controller) => (
        <Notice key={controller.id} tone={controller.state === 'unreachable' ? 'warning' : 'bad'}>
          <strong>
            <ControllerName name={controller.name} />: {t(`link_${controller.state}`)}
          </strong>
          <Remedy controller={controller} />
          {controller.kind === 'relay' && controller.state === 'refused' && (
            <Button onPress={() => send('revoke', { controllerId: controller.id })}>{t('removePairing')}</Button>
          )}
        </Notice>
      ))}
      <Refused refusal={refusal} />
    </>
  );
}

export function Connections() {
  const { controllers, agents } = useBridge().state;
  return (
    <Section title={t('agents')} aside={agents.length > 0 && <p class="hint">{t('agentsClaim')}</p>}>
      <ul class="panel rows">
        {controllers.map((controller) => (
          <Connection key={controller.id} {...controller} />
        ))}
      </ul>
    </Section>
  );
}

function Connection({ name, state, approves }: ControllerView) {
  const agents = useBridge().state.agents.filter(({ controller }) => controller === name);
  const byName = [...Map.groupBy(agents, (agent) => agent.name)];
  return (
    <li class="stack tight">
      <div class="spread">
        <strong>
          <ControllerName name={name} />
        </strong>
        <LinkBadge state={state} />
      </div>
      {agents.length === 0 ? (
        <p class="hint">{t('agentsNone')}</p>
      ) : (
        <ul class="agents">
          {byName.slice(0, MOST_AGENTS).map(([agent, { length }]) => (
            <li key={agent}>
              <AgentName name={agent} />
              {length > 1 && <span class="hint"> × {length}</span>}
            </li>
          ))}
          {byName.length > MOST_AGENTS && <li class="hint">{t('moreAgents', byName.length - MOST_AGENTS)}</li>}
        </ul>
      )}
      {approves && <p class="hint caution">{t('approvesItself')}</p>}
    </li>
  );
}
