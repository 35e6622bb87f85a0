import { connect } from 'node:net';
import { errorReply, UNKNOWN } from '../../tools/error-reply';
import { type Attendant, type Invocation, type Output, outputOf } from '../shell/terminal';
import { type Card, converse, type FromStandby, ownSetting, type ToStandby } from './contract';

const ANSWER_MS = 300;
const LOST = errorReply(
  'failed',
  'connection_lost',
  `The process that ran this command was ended. ${UNKNOWN}`,
  'unknown',
);

/** The output of the process that stands by. Nothing if it has certainly not begun the command. */
export function askStandby(
  { port, knock, answer }: Card,
  invocation: Invocation,
  { signal, onWait }: Attendant,
): Promise<Output | undefined> {
  return new Promise((resolve) => {
    const socket = connect({ host: '127.0.0.1', port, noDelay: true });
    const timer = setTimeout(() => socket.destroy(), ANSWER_MS);
    let mayHaveBegun = false;
    const say = converse<FromStandby, ToStandby>(socket, (heard) => {
      if (mayHaveBegun) {
        if (heard.waitsFor) onWait(heard.waitsFor);
        else resolve(heard.output);
      } else if (heard.answer === answer && !signal.aborted) {
        clearTimeout(timer);
        say({ run: { ...invocation, setting: ownSetting() } });
        mayHaveBegun = true;
        signal.addEventListener('abort', () => say({ cancel: true }));
      } else socket.destroy();
    });
    socket.on('close', () => {
      clearTimeout(timer);
      resolve(mayHaveBegun ? outputOf(LOST, invocation.args) : undefined);
    });
    say({ knock });
  });
}
