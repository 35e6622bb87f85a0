import type { ControllerView, LinkState } from '../../messaging/popup';
import { useBridge } from '../bridge';
import { type MessageKey, rich, t } from '../i18n';
import { Origin } from '../parts/Quoted';

const TONES: Record<LinkState, string> = {
  connected: 'good',
  connecting: 'plain',
  unreachable: 'warning',
  refused: 'bad',
  stranger: 'bad',
};

export function LinkBadge({ state }: { state: LinkState }) {
  return <span class={`badge ${TONES[state]}`}>{t(`link_${state}`)}</span>;
}

/** All links in a word. */
export function LinkSummary() {
  const { controllers } = useBridge().state;
  const connected = controllers.filter(({ state }) => state === 'connected').length;
  const [first] = controllers;
  const isMixed = connected > 0 && connected < controllers.length;
  return (
    <p role="status">
      {!first && <span class="badge plain">{t('link_unpaired')}</span>}
      {isMixed && <span class="badge warning">{t('link_some', connected, controllers.length)}</span>}
      {first && !isMixed && <LinkBadge state={first.state} />}
    </p>
  );
}

function remedyOf({ kind, state }: ControllerView): MessageKey | undefined {
  if (state === 'connected' || state === 'connecting') return undefined;
  if (kind === 'launch') return 'remedy_launch';
  if (state === 'stranger') return 'remedy_stranger';
  return `remedy_${kind}_${state}`;
}

export const isBroken = (controller: ControllerView) => remedyOf(controller) !== undefined;

/** What is wrong with a link, and what to do about it. */
export function Remedy({ controller }: { controller: ControllerView }) {
  const remedy = remedyOf(controller);
  return remedy && <p>{rich(remedy, <Origin origin={controller.address} />)}</p>;
}
