// Trusted input through Chrome's debugger. Firefox has none.
import type { DriverInput } from '../../messaging/frame';
import { characterOf, MODIFIERS, type Modifier } from '../../protocol/keys';
import { messageOf, Problem } from '../../protocol/problem';
import type { Driver } from '../../runtime/ports';

interface Debugger {
  attach(target: { tabId: number }, version: string): Promise<void>;
  detach(target: { tabId: number }): Promise<void>;
  sendCommand(target: { tabId: number }, method: string, params: object): Promise<unknown>;
  onDetach: { addListener(listener: (target: { tabId?: number }) => void): void };
}

/** Chrome shows a bar while we are attached, so we let go soon after the last input. */
const LINGER_MS = 5000;

const api = (globalThis as { chrome?: { debugger?: Debugger } }).chrome?.debugger;
const attached = new Map<number, ReturnType<typeof setTimeout>>();
api?.onDetach.addListener(({ tabId = -1 }) => forget(tabId));

export const hasDriver = api !== undefined;

function forget(tabId: number): boolean {
  clearTimeout(attached.get(tabId));
  return attached.delete(tabId);
}

function bitsOf(modifiers: Modifier[] = []): number {
  return MODIFIERS.reduce((bits, modifier, at) => bits | (modifiers.includes(modifier) ? 1 << at : 0), 0);
}

function commandsFor(input: DriverInput): [method: string, params: object][] {
  if (input.type === 'text') return [['Input.insertText', { text: input.text }]];
  if (input.type === 'move')
    return [
      [
        'Input.dispatchMouseEvent',
        { type: 'mouseMoved', x: input.x, y: input.y, ...(input.isDragging && { button: 'left', buttons: 1 }) },
      ],
    ];
  if (input.type !== 'key') {
    const { x, y, button, count } = input;
    return [
      [
        'Input.dispatchMouseEvent',
        {
          type: input.type === 'down' ? 'mousePressed' : 'mouseReleased',
          x,
          y,
          button,
          clickCount: count,
          modifiers: bitsOf(input.modifiers),
        },
      ],
    ];
  }
  const { key, code, keyCode, modifiers } = input.chord;
  const text = key === 'Enter' ? '\r' : characterOf(input.chord);
  const common = { key, code, windowsVirtualKeyCode: keyCode, modifiers: bitsOf(modifiers) };
  // On macOS the shortcut alone does not reach the editor.
  const commands = key === 'a' && modifiers.includes('Meta') ? ['selectAll'] : [];
  return [
    ['Input.dispatchKeyEvent', { ...common, type: text ? 'keyDown' : 'rawKeyDown', text, commands }],
    ['Input.dispatchKeyEvent', { ...common, type: 'keyUp' }],
  ];
}

export function driverFor(tabId: number): Driver | undefined {
  if (!api) return undefined;
  const target = { tabId };
  const driver: Driver = {
    async attach() {
      if (!forget(tabId)) {
        await api.attach(target, '1.3').catch((error) => {
          throw new Problem(
            'execution_mode_unavailable',
            `The browser's debugger cannot be used in this tab: ${messageOf(error)}`,
          );
        });
        // Without this, a pointer move in a hidden tab stalls for five seconds.
        await api.sendCommand(target, 'Emulation.setFocusEmulationEnabled', { enabled: true });
      }
      attached.set(tabId, setTimeout(driver.detach, LINGER_MS));
    },
    async give(input) {
      await driver.attach();
      for (const [method, params] of commandsFor(input)) await api.sendCommand(target, method, params);
    },
    detach() {
      // An earlier background may have attached it, and the tab may be gone.
      forget(tabId);
      api.detach(target).catch(() => {});
    },
  };
  return driver;
}
