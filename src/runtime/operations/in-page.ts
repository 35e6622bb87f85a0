// Actions that a content script does: which frame, and getting it ready there.
import type { DriverInput, Intent, Point, PrepareRequest } from '../../messaging/frame';
import type { ActionId, ArgsOf } from '../../protocol/catalogue';
import { documentOf } from '../../protocol/cursor';
import { Problem } from '../../protocol/problem';
import type { ActionTarget } from '../../protocol/target';
import { ambiguous } from '../../protocol/target-problems';
import { expired } from '../actions/outcome';
import { type Frame, unlessGone } from '../tab/frame';
import type { Tab } from '../tab/tab';
import { locatePoints } from '../tab/vision';
import type { Attempt, Operation, Preparer } from './operation';

const MOST_CANDIDATES = 10;
/** A preparation that a pause has held up for longer is made again. */
const AHEAD_MS = 100;

function namedFrame(tab: Tab, documentId: string): Frame {
  const frame = tab.frames.get(documentId);
  if (frame) return frame;
  const opaque = tab.documents().find((document) => document.documentId === documentId);
  if (opaque)
    throw new Problem(
      'cross_origin_unavailable',
      `The frame is from ${opaque.origin}, which the person has not allowed. Hand this step to them with x.handoff.`,
      { origin: opaque.origin },
    );
  throw new Problem('stale_target', 'The document of the target is gone. Get the graph again.', {
    reason: 'document_gone',
  });
}

async function frameOf(tab: Tab, top: Frame, target: ActionTarget): Promise<Frame> {
  const { ref, expectedDocumentId } = target;
  if (expectedDocumentId) return namedFrame(tab, expectedDocumentId);
  if (ref?.by === 'instanceId') return /^\w+-\d+$/.test(ref.value) ? namedFrame(tab, documentOf(ref.value)) : top;
  if (tab.frames.size === 1) return top;

  const frames = [...tab.frames.values()];
  const answers = await Promise.allSettled(frames.map((frame) => frame.call('find', target)));
  const reachable = tab.reachable();
  const finds = frames
    .map((frame, at) => ({ frame, answer: answers[at] }))
    .filter(({ frame }) => reachable.includes(frame));
  const found = finds.flatMap(({ frame, answer }) =>
    answer?.status === 'fulfilled' && answer.value.count > 0 ? [{ frame, ...answer.value }] : [],
  );
  const best = found.filter(({ score }) => found.every((other) => other.score <= score));
  if (best.length > 1)
    throw ambiguous(
      best.reduce((sum, { count }) => sum + count, 0),
      best.flatMap(({ candidates }) => candidates).slice(0, MOST_CANDIDATES),
    );
  // Where nothing matches, the frame that has something to say of that says it.
  return best[0]?.frame ?? finds.find(({ answer }) => answer?.status === 'rejected')?.frame ?? top;
}

/** A frame's point in the tab's viewport. On the way, each frame around it is scrolled clear and checked. */
async function pointInTab(tab: Tab, frame: Frame, point: Point): Promise<Point> {
  if (frame.isTop) return point;
  const parent = tab.parentOf(frame);
  if (!parent) throw new Problem('target_not_interactable', 'The frame of the target is hidden.', { reason: 'hidden' });
  return pointInTab(tab, parent, await parent.call('locate', { documentId: frame.documentId, point }));
}

function requestFor({ actionId, args, target, mode }: Intent, thorough = false): PrepareRequest {
  return { ticketId: crypto.randomUUID(), actionId, args, target, mode, thorough };
}

async function preparationIn(frame: Frame, attempt: Attempt) {
  const { ahead } = frame;
  frame.ahead = undefined;
  // Each step has an `args` object of its own.
  if (ahead?.request.args === attempt.args && ahead.request.mode === attempt.mode && Date.now() - ahead.at < AHEAD_MS)
    return ahead;
  const request = requestFor(attempt, attempt.thorough);
  return { request, preparation: await frame.call('prepare', request) };
}

export async function prepareIn(frame: Frame, attempt: Attempt): Promise<Operation> {
  const { tab, actionId, mode, next, signal } = attempt;
  if (mode === 'appAction' && !frame.header.hasAppActions)
    throw new Problem('execution_mode_unavailable', 'The page declares no app actions.');
  if (mode === 'externalDriver') await tab.controls.driver?.attach();
  await frame.equip();
  signal.throwIfAborted();
  const { request, preparation } = await preparationIn(frame, attempt);
  if (preparation.point) await pointInTab(tab, frame, preparation.point);
  return {
    ...preparation,
    frame,
    expects: actionId === 'nav.navigate' ? 'navigation' : undefined,
    async dispatch(verification, notAfter) {
      for (const { href } of preparation.effects) if (href?.startsWith('http')) await tab.controls.expect(href);
      const stopDriving = mode === 'externalDriver' ? drive(tab, frame, notAfter, verification.signal) : undefined;
      await verification.perform(frame, request.ticketId, notAfter, next && requestFor(next)).finally(stopDriving);
    },
  };
}

/** Gives the trusted input that the frame asks for, until the function that it returns is called. */
function drive(tab: Tab, frame: Frame, notAfter: number, signal: AbortSignal): () => void {
  async function give(inputs: DriverInput[]): Promise<void> {
    for (const input of inputs) {
      const placed = 'x' in input ? { ...input, ...(await pointInTab(tab, frame, input)) } : input;
      // A button that went down must come up again.
      if (input.type !== 'up') for (const each of [signal, frame.signal]) each.throwIfAborted();
      if (input.type !== 'up' && Date.now() > notAfter) throw expired('the page to take its input');
      await tab.controls.driver?.give(placed);
    }
  }
  return tab.listen(async (asking, news) => {
    if (asking !== frame || news?.type !== 'favour' || news.favour.type !== 'drive') return;
    const error = await give(news.favour.inputs).then(
      () => undefined,
      (thrown) => Problem.from(thrown).error,
    );
    frame.tell('resume', { favourId: news.favourId, error });
  });
}

/** The target, and for a drag its end, as points on a screenshot. */
async function byPoints(top: Frame, attempt: Attempt): Promise<Operation> {
  const { tab, target, args } = attempt;
  const given = [target?.ref, 'to' in args && typeof args.to === 'object' ? args.to : undefined];
  const { frame, refs } = await locatePoints(
    tab,
    top,
    given.filter((ref) => ref?.by === 'point'),
  );
  const [ref, to] = given.map((each) => (each?.by === 'point' ? refs.shift() : each));
  return prepareIn(frame, {
    ...attempt,
    target: { ...target, ref },
    args: to ? { ...(args as ArgsOf<'x.drag'>), to } : args,
  });
}

export const inPage: Preparer<ActionId> = async (attempt) => {
  const { tab, actionId, target, mode, until, signal } = attempt;
  const top = await tab.entered(until, signal);
  if (mode === 'visionAssist') return byPoints(top, attempt);
  return prepareIn(
    target ? await frameOf(tab, top, target) : actionId === 'x.pressKey' ? (tab.focused() ?? top) : top,
    attempt,
  );
};

/** Without a target, `ui.read` gives the text of the page's frames too. */
export const read: Preparer<'ui.read'> = async (attempt) => {
  const { tab, target, args } = attempt;
  const operation = await inPage(attempt);
  if (target) return operation;
  return {
    ...operation,
    async amend(value) {
      const frames = value.nextOffset ? [] : tab.reachable().slice(1);
      const texts = await Promise.all(frames.map((frame) => frame.call('text', null).catch(unlessGone)));
      return {
        ...value,
        text: [value.text, ...texts].filter(Boolean).join('\n').slice(0, args.maxLength).toWellFormed(),
      };
    },
  };
};
