import type { Spinner } from 'yocto-spinner';

const QUIET_MS = 500;

/** Shows on standard error what a command waits for: a spinner on a terminal, and else each reason once. */
export function showWaiting(): { onWait(note: string): void; stop(): void } {
  let [note, isOver] = ['Waiting for the page', false];
  let spinner: Spinner | undefined;
  const isTerminal = () => process.stderr.isTTY && process.env.TERM !== 'dumb';
  const timer = setTimeout(async () => {
    if (!isTerminal()) return;
    const { default: yoctoSpinner } = await import('yocto-spinner');
    if (!isOver) spinner = yoctoSpinner({ text: note, handleSignals: false }).start();
  }, QUIET_MS);
  return {
    onWait(news) {
      if (news !== note && !isTerminal()) process.stderr.on('error', () => {}).write(`${news}\n`);
      note = news;
      if (spinner) spinner.text = note;
    },
    stop() {
      isOver = true;
      clearTimeout(timer);
      spinner?.stop();
    },
  };
}
