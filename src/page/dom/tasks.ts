// Timers tick once a second in a hidden tab. Port messages are never slowed.

const channel = new MessageChannel();
const post = channel.port2.postMessage.bind(channel.port2);
const waiting: (() => void)[] = [];
let posted = 0;
// Up to the message's number, or after one that is lost, every callback would wait for the next one's message.
channel.port1.onmessage = ({ data: number }) => {
  while (posted - waiting.length < number) waiting.shift()?.();
};

/** Runs `callback` in a task of its own, after the microtasks and the messages that are queued now. */
export function afterTask(callback: () => void): void {
  waiting.push(callback);
  post(++posted);
}

export function nextTask(): Promise<void> {
  return new Promise(afterTask);
}

/** Lets all promise jobs run, but comes before the browser draws, which on a large page takes many times longer. */
export function nextUrgentTask(): Promise<void> {
  // Input must not depend on the scheduler alone, which a hidden tab slows.
  return Promise.race([scheduler.postTask(() => {}, { priority: 'user-blocking' }), nextTask()]);
}

/** Comes after all else that the page or we have to do. */
export function nextIdleTask(): Promise<void> {
  return scheduler.postTask(() => {}, { priority: 'background' });
}
