import browser from 'webextension-polyfill';
import type { Box } from '../../messaging/frame';
import { limits } from '../../protocol/limits';
import { messageOf, Problem } from '../../protocol/problem';
import type { Camera, Picture } from '../../runtime/ports';
import { pause } from '../../runtime/time';

/** Chrome refuses a third capture within a second. */
const CAPTURES = { most: 2, withinMs: 1050 };
/** A blinking caret changes fewer pixels than this. */
const TOLERATED_PIXELS = 40;
const TOLERATED_SHADES = 48;
const BLEED_PX = 2;

const capturedAt: number[] = [];

class CanvasPicture implements Picture {
  readonly #context: OffscreenCanvasRenderingContext2D;
  readonly width: number;
  readonly height: number;

  constructor(bitmap: ImageBitmap) {
    const scale = Math.min(1, limits.screenshotPx / Math.max(bitmap.width, bitmap.height));
    this.width = Math.round(bitmap.width * scale);
    this.height = Math.round(bitmap.height * scale);
    this.#context = new OffscreenCanvas(this.width, this.height).getContext('2d', {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
    this.#context.imageSmoothingQuality = 'high';
    this.#context.drawImage(bitmap, 0, 0, this.width, this.height);
    bitmap.close();
  }

  blackOut(boxes: Box[], scale: number): void {
    for (const { x, y, width, height } of boxes) {
      this.#context.fillRect(
        Math.floor(x * scale) - BLEED_PX,
        Math.floor(y * scale) - BLEED_PX,
        Math.ceil(width * scale) + 2 * BLEED_PX,
        Math.ceil(height * scale) + 2 * BLEED_PX,
      );
    }
  }

  matches(other: Picture, { x, y, width, height }: Box): boolean {
    if (!(other instanceof CanvasPicture) || other.width !== this.width || other.height !== this.height) return false;
    const ours = this.#context.getImageData(x, y, width, height).data;
    const theirs = other.#context.getImageData(x, y, width, height).data;
    const gap = (at: number) => Math.abs((ours[at] ?? 0) - (theirs[at] ?? 0));
    let differing = 0;
    for (let at = 0; at < ours.length; at += 4) if (gap(at) + gap(at + 1) + gap(at + 2) > TOLERATED_SHADES) differing++;
    return differing <= TOLERATED_PIXELS;
  }

  async encode(): Promise<{ mimeType: string; base64: string }> {
    const blob = await this.#context.canvas.convertToBlob({ type: 'image/png' });
    const bytes = new Uint8Array(await blob.arrayBuffer()) as Uint8Array & { toBase64(): string };
    return { mimeType: blob.type, base64: bytes.toBase64() };
  }
}

function hidden(): Problem {
  const message =
    'The tab is not the one that its window shows, and this browser cannot capture a hidden tab. Use web.state.get, or ask the person to show it.';
  return new Problem('execution_mode_unavailable', message, { reason: 'hidden_tab' });
}

/** Chrome captures whichever tab a window shows, so the picture is dropped if that may have changed. */
async function captureShown(tabId: number): Promise<string> {
  let hasSwitched = false;
  const onSwitch = () => {
    hasSwitched = true;
  };
  browser.tabs.onActivated.addListener(onSwitch);
  try {
    const { windowId, active } = await browser.tabs.get(tabId);
    if (!active) throw hidden();
    const address = await browser.tabs
      .captureVisibleTab(windowId, { format: 'png' })
      .finally(() => capturedAt.push(Date.now()));
    if (!(await browser.tabs.get(tabId)).active || hasSwitched) throw hidden();
    return address;
  } finally {
    browser.tabs.onActivated.removeListener(onSwitch);
  }
}

export function cameraFor(tabId: number): Camera {
  const takesAnyTab = 'captureTab' in browser.tabs;
  return {
    async ready() {
      if (takesAnyTab) return;
      const { active, windowId = -1 } = await browser.tabs.get(tabId);
      if (!active || (await browser.windows.get(windowId)).state === 'minimized') throw hidden();
      capturedAt.splice(0, capturedAt.length - CAPTURES.most);
      const waitMs = (capturedAt.at(-CAPTURES.most) ?? 0) + CAPTURES.withinMs - Date.now();
      if (waitMs > 0) await pause(waitMs);
    },
    async capture() {
      try {
        const address = await (takesAnyTab ? browser.tabs.captureTab(tabId, { format: 'png' }) : captureShown(tabId));
        return new CanvasPicture(await createImageBitmap(await (await fetch(address)).blob()));
      } catch (error) {
        throw error instanceof Problem
          ? error
          : new Problem('execution_mode_unavailable', `The browser could not capture the tab: ${messageOf(error)}`);
      }
    },
  };
}
