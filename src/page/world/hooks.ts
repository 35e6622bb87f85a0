// Runs in the page's own world. Until a content script says that the tab is shared, every hook passes through.
import type { ContentToWorld, FilePayload, WorldToContent } from '../../messaging/world';
import { tellActivation } from './activation';
import { fromWorld, toWorld } from './channel';
import { answerDialogs, isArrivingByAction, letLeave } from './dialogs';
import { tellEffects } from './effects';
import { answerFilePickers } from './file-picker';
import { tellInternals } from './internals';
import { keepPointerCapture } from './pointer-capture';
import { traceRequests, traceTimers } from './scheduling';
import { tellSilentChanges } from './silent-changes';
import { Trace } from './trace';
import { relayTransfers } from './transfers';
import { setHooked } from './wrap';

const INSTALLED = Symbol.for('uiap-bridge');
/** Hooks load by site, and so in tabs that nobody shared. They leave if no content script speaks by then. */
const UNCLAIMED_MS = 3000;

export function installHooks(): void {
  if (INSTALLED in window) return;
  Object.defineProperty(window, INSTALLED, {});

  const trace = new Trace();
  /** Undefined until a content script has spoken. */
  let isShared: boolean | undefined;
  let action: Partial<Extract<ContentToWorld, { type: 'trace' }>> & {
    files?: FilePayload[];
  } = {};
  let stay: (() => void) | undefined;
  const untold: WorldToContent[] = [];
  const isActing = () => trace.isOn && !action.byPerson && isStillShared();

  function share(on: boolean): void {
    isShared = on;
    setHooked(on);
  }

  function follow(message: Extract<ContentToWorld, { type: 'trace' }>): void {
    trace.turn(message.on);
    action = message;
    stay?.();
    stay = message.mayLeave ? letLeave() : undefined;
  }

  /** An extension that is updated or removed says no farewell, so it is asked before we stand in for the person. */
  function isStillShared(): boolean {
    isShared = false;
    fromWorld.send({ type: 'ready' });
    if (isShared) return true;
    follow({ type: 'trace', on: false });
    share(false);
    return false;
  }

  /** One answer was approved, for one question. */
  function take<Key extends 'dialog' | 'files'>(key: Key) {
    const taken = action[key];
    action[key] = undefined;
    return taken;
  }

  setTimeout(() => isShared === undefined && !isArrivingByAction() && setHooked(false), UNCLAIMED_MS);
  traceTimers(trace);
  const countLoading = traceRequests(trace);
  tellEffects(trace);
  keepPointerCapture(trace);
  relayTransfers();
  tellInternals(() => isShared === true);
  tellActivation(trace);
  tellSilentChanges(() => isShared === true);
  answerFilePickers(trace, isActing, () => take('files'));
  answerDialogs({
    isUnattended: () =>
      trace.isOn
        ? isActing()
        : isShared === undefined
          ? isArrivingByAction()
          : isShared && !navigator.userActivation.isActive && isStillShared(),
    takeAnswer: () => take('dialog'),
    tell: (dialog, answered) =>
      isShared
        ? fromWorld.send({ type: 'dialog', dialog, answered })
        : untold.push({ type: 'dialog', dialog, answered }),
  });

  toWorld.listen((message) => {
    if (message.type === 'cause') trace.enter(message.cause);
    if (message.type === 'files') action.files = message.files;
    if (message.type === 'count') fromWorld.send({ type: 'loading', requests: countLoading() });
    if (message.type === 'shared') {
      share(message.on);
      for (const each of untold.splice(0)) fromWorld.send(each);
    }
    if (message.type === 'trace') follow(message);
  });
  fromWorld.send({ type: 'ready' });
}
