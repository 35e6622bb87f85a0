// Runs in the page's own world. Until a content script says that the tab is shared, every hook passes through.
import type { DialogAnswer } from '../../protocol/catalogue';
import { fromWorld, toWorld } from './channel';
import { answerDialogs } from './dialogs';
import { tellEffects } from './effects';
import { keepPointerCapture } from './pointer-capture';
import { traceRequests, traceTimers } from './scheduling';
import { tellSilentChanges } from './silent-changes';
import { Trace } from './trace';
import { relayTransfers } from './transfers';

const INSTALLED = Symbol.for('uiap-bridge');

export function installHooks(): void {
  if (INSTALLED in window) return;
  Object.defineProperty(window, INSTALLED, {});

  const trace = new Trace();
  let isShared = false;
  let answer: DialogAnswer | undefined;

  traceTimers(trace);
  traceRequests(trace);
  tellEffects(trace);
  keepPointerCapture(trace);
  relayTransfers();
  tellSilentChanges(() => isShared);
  answerDialogs(
    () => trace.isOn,
    () => {
      // One answer was approved, for one dialog.
      const taken = answer;
      answer = undefined;
      return taken;
    },
  );

  toWorld.listen((message) => {
    if (message.type === 'shared') isShared = message.on;
    if (message.type === 'cause') trace.enter(message.cause);
    if (message.type === 'trace') {
      trace.turn(message.on);
      answer = message.dialog;
    }
  });
  fromWorld.send({ type: 'ready' });
}
