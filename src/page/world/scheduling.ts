import type { WorkKind } from '../../messaging/world';
import { afterTask } from '../dom/tasks';
import type { Trace, Work } from './trace';
import { afterCall, hook, wrap } from './wrap';

/** An interval this quick is a render loop, which may well draw what the action did. */
const RENDER_LOOP_MS = 100;

/** A request that is older is waiting for news, not for content. */
const LONG_POLL_MS = 10_000;

export function traceTimers(trace: Trace): void {
  const pending = { timer: new Map<unknown, Work>(), frame: new Map<unknown, Work>() };

  function traceScheduler(name: 'setTimeout' | 'setInterval' | 'requestAnimationFrame', kind: 'timer' | 'frame'): void {
    wrap(window, name, (call, args) => {
      const [callback, delay] = args;
      if (typeof callback !== 'function') return call();
      const delayMs = Number(delay) || 0;
      const isLoop = kind === 'frame' || (name === 'setInterval' && delayMs < RENDER_LOOP_MS);
      const work = trace.schedule(kind, delayMs, isLoop ? 'untraced' : 'ambient');
      args[0] = function (this: unknown, ...given: unknown[]) {
        finish(work);
        pending[kind].delete(handle);
        return callback.apply(this, given);
      };
      const handle = call();
      if (trace.isForAction) pending[kind].set(handle, work);
      return handle;
    });
  }

  function traceCanceller(
    name: 'clearTimeout' | 'clearInterval' | 'cancelAnimationFrame',
    kind: 'timer' | 'frame',
  ): void {
    wrap(window, name, (call, [handle]) => {
      pending[kind].get(handle)?.end();
      pending[kind].delete(handle);
      return call();
    });
  }

  traceScheduler('setTimeout', 'timer');
  traceScheduler('setInterval', 'timer');
  traceScheduler('requestAnimationFrame', 'frame');
  traceCanceller('clearTimeout', 'timer');
  traceCanceller('clearInterval', 'timer');
  traceCanceller('cancelAnimationFrame', 'frame');

  // We cannot reach the other port's listener, but a message of our own arrives just before the page's.
  wrap(MessagePort.prototype, 'postMessage', (call) => {
    if (trace.isOn) {
      const work = trace.schedule('task');
      afterTask(() => finish(work));
    }
    return call();
  });
}

function finish(work: Work): void {
  work.resume();
  work.end();
}

/** Returns a count of the requests under way, whatever started them. */
export function traceRequests(trace: Trace): () => number {
  const underWay = new Map<Work, number>();

  function begin(kind: WorkKind): Work {
    const work = trace.schedule(kind);
    const counted = { resume: work.resume, end: () => underWay.delete(counted) && work.end() };
    underWay.set(counted, kind === 'request' ? Date.now() : 0);
    return counted;
  }

  function followPromise(kind: WorkKind, call: () => unknown): unknown {
    const promise = call();
    if (!(promise instanceof Promise)) return promise;
    const work = begin(kind);
    return promise.finally(() => finish(work));
  }

  wrap(window, 'fetch', (call, [, init]) =>
    followPromise((init as RequestInit)?.keepalive ? 'beacon' : 'request', call),
  );
  for (const reader of ['arrayBuffer', 'blob', 'formData', 'json', 'text'] as const) {
    wrap(Response.prototype, reader, (call) => followPromise('request', call));
  }

  // Listeners run in the order of their adding, so ours go on when the request is made, before the page's.
  const sent = new WeakMap<XMLHttpRequest, Work>();
  hook(
    () => window.XMLHttpRequest,
    (made) => Reflect.set(window, 'XMLHttpRequest', made),
    {
      construct(target, args, newTarget) {
        const request: XMLHttpRequest = Reflect.construct(target, args, newTarget);
        request.addEventListener('readystatechange', () => sent.get(request)?.resume());
        request.addEventListener('loadend', () => sent.get(request)?.end());
        return request;
      },
    },
  );
  wrap(XMLHttpRequest.prototype, 'send', (call, _args, request) => {
    sent.set(request, begin('request'));
    return call();
  });

  function awaitAnswer(peer: EventTarget): void {
    if (trace.isForAction) peer.addEventListener('message', trace.schedule('answer').end, { once: true });
  }
  afterCall(WebSocket.prototype, 'send', awaitAnswer);
  afterCall(Worker.prototype, 'postMessage', awaitAnswer);
  return () => [...underWay.values()].filter((since) => Date.now() - since < LONG_POLL_MS).length;
}
