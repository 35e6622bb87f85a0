import { useBridge } from '../bridge';
import { rich, t } from '../i18n';
import { isBroken, Remedy } from '../link/LinkState';
import { PairForm } from '../link/PairForm';
import { Copyable } from '../parts/Copyable';
import { Logo } from '../parts/Logo';
import { Notice } from '../parts/Notice';
import { Obstacles } from '../parts/Obstacles';
import { Step } from './Step';
import { usePinned } from './use-pinned';

const MCP_CONFIG = '{"mcpServers":{"browser":{"command":"uiap-bridge","args":["mcp"]}}}';

export function Welcome() {
  const { controllers, sharedTabs, agents, shortcut } = useBridge().state;
  const done = {
    serve: controllers.some(({ state }) => state === 'connected'),
    pair: controllers.some(({ state }) => state !== 'refused'),
    pin: usePinned(),
    share: sharedTabs.length > 0,
    agent: agents.length > 0,
  };
  const steps = Object.values(done);
  const count = steps.filter(Boolean).length;
  const broken = done.serve ? undefined : controllers.find(isBroken);

  return (
    <main class="welcome">
      <div class="hero stack">
        <Logo />
        <h1>{t('welcomeTitle')}</h1>
        <p class="muted">{t('welcomeIntro')}</p>
      </div>
      <Obstacles />
      <div class="progress">
        <progress value={count} max={steps.length} aria-hidden="true" />
        <p role="status">{count < steps.length ? t('stepsDone', count, steps.length) : t('stepsAllDone')}</p>
      </div>
      <ol class="panel rows">
        <Step number={1} title={t('stepServe')} isDone={done.serve}>
          <p>{t('stepServeText')}</p>
          <Copyable text="uiap-bridge serve" />
          {!done.pair && <p class="hint">{rich('stepServeHint')}</p>}
          {broken && (
            <Notice tone="warning">
              <Remedy controller={broken} />
            </Notice>
          )}
        </Step>
        <Step number={2} title={t('stepPair')} isDone={done.pair}>
          <p>{t(done.pair ? 'stepPairDone' : 'stepPairText')}</p>
          {!done.pair && (
            <>
              <Copyable text="uiap-bridge pair" />
              <PairForm />
            </>
          )}
        </Step>
        <Step number={3} title={t('stepPin')} isDone={done.pin}>
          <p>{t('stepPinText')}</p>
        </Step>
        <Step number={4} title={t('stepShare')} isDone={done.share}>
          <p>
            {t('stepShareText')} {shortcut && rich('stepShareKeys', <kbd>{shortcut}</kbd>)}
          </p>
        </Step>
        <Step number={5} title={t('stepAgent')} isDone={done.agent}>
          <p>{t('stepAgentText')}</p>
          <Copyable text={MCP_CONFIG} />
          <p class="hint">{rich('stepAgentHint')}</p>
        </Step>
      </ol>
      <p class="muted closing">{rich('welcomeClosing', <a href="/options.html#approvals">{t('settings')}</a>)}</p>
    </main>
  );
}
