// Screenshots, and finding again in the page a point that an agent names on one (AR §10.5).
import type { Box, Layout, Point } from '../../messaging/frame';
import { Problem } from '../../protocol/problem';
import type { TargetRef } from '../../protocol/target';
import type { Picture } from '../ports';
import type { Frame } from './frame';
import type { Tab } from './tab';

const MOST_KEPT = 3;
/** The whole width of this much above and below a point must look as it did, so that its row is the same. */
const BAND_PX = 24;

interface Shot {
  id: string;
  top: Frame;
  picture: Picture;
}

/** A document's place in the tab's viewport. Without a `frame`, we may not look into it. */
interface Pane {
  frame?: Frame;
  box: Box;
  scale: number;
}

const shots = new WeakMap<Tab, Shot[]>();

function movedOn(why: string): Problem {
  return new Problem('stale_target', `${why} Take a new screenshot.`, { reason: 'moved_on' });
}

/** All that must be hidden, and each document's pane, outermost first. */
async function survey(tab: Tab, top: Frame): Promise<{ width: number; hidden: Box[]; panes: Pane[] }> {
  const hidden: Box[] = [];
  const panes: Pane[] = [];
  async function add(frame: Frame, layout: Layout, origin: Point, scale: number): Promise<void> {
    const inTab = ({ x, y, width, height }: Box) => ({
      x: origin.x + x * scale,
      y: origin.y + y * scale,
      width: width * scale,
      height: height * scale,
    });
    panes.push({ frame, box: inTab({ x: 0, y: 0, ...layout }), scale });
    for (const box of layout.hidden) hidden.push(inTab(box));
    for (const { documentId, box, content } of layout.frames) {
      const child = tab.frames.get(documentId);
      const inner =
        child && !panes.some((pane) => pane.frame === child)
          ? await child.call('layout', null).catch(() => undefined)
          : undefined;
      if (child && inner) await add(child, inner, inTab(content), (scale * content.width) / inner.width);
      else {
        hidden.push(inTab(box));
        panes.push({ box: inTab(box), scale });
      }
    }
  }
  const layout = await top.call('layout', null);
  await add(top, layout, { x: 0, y: 0 }, 1);
  return { width: layout.width, hidden, panes };
}

async function photograph(tab: Tab, top: Frame) {
  const { camera } = tab.controls;
  await camera.ready();
  const before = await survey(tab, top);
  const picture = await camera.capture();
  // Something may have moved while the picture was taken, and the call fails if the document has changed.
  const after = await survey(tab, top);
  const scale = picture.width / after.width;
  picture.blackOut([...before.hidden, ...after.hidden], scale);
  return { picture, scale, panes: after.panes };
}

export async function screenshot(tab: Tab, top: Frame): Promise<Record<string, unknown>> {
  const { picture } = await photograph(tab, top);
  const shot = { id: `shot_${crypto.randomUUID().slice(-12)}`, top, picture };
  shots.set(tab, [...(shots.get(tab) ?? []), shot].slice(-MOST_KEPT));
  return { screenshotId: shot.id, width: picture.width, height: picture.height, ...(await picture.encode()) };
}

type PointRef = Extract<TargetRef, { by: 'point' }>;

/** The frame that a screenshot's points lie in, and the points in its terms, provided that the page still looks the same there. */
export async function locatePoints(
  tab: Tab,
  top: Frame,
  refs: PointRef[],
): Promise<{ frame: Frame; refs: PointRef[] }> {
  const now = await photograph(tab, top);
  const places = refs.map((ref) => {
    const shot = shots.get(tab)?.find(({ id }) => id === ref.screenshotId);
    if (!shot || shot.top !== top) throw movedOn('The screenshot is unknown, or of another page.');
    const { width, height } = shot.picture;
    if (ref.x >= width || ref.y >= height)
      throw new Problem('target_not_found', `The point lies outside the screenshot, which is ${width} by ${height}.`, {
        reason: 'malformed',
      });
    if (!now.picture.matches(shot.picture, { x: 0, y: ref.y - BAND_PX, width, height: 2 * BAND_PX }))
      throw movedOn('The page no longer looks as it did around that point.');
    const [x, y] = [ref.x / now.scale, ref.y / now.scale];
    const pane = now.panes.findLast(
      ({ box }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height,
    );
    if (!pane?.frame)
      throw new Problem(
        'cross_origin_unavailable',
        'The point lies in a frame from a site that the person has not allowed.',
      );
    return { frame: pane.frame, ref: { ...ref, x: (x - pane.box.x) / pane.scale, y: (y - pane.box.y) / pane.scale } };
  });
  const frame = places[0]?.frame ?? top;
  if (places.some((place) => place.frame !== frame))
    throw new Problem('target_not_interactable', 'A drag cannot leave its frame.', { reason: 'wrong_kind' });
  return { frame, refs: places.map(({ ref }) => ref) };
}
