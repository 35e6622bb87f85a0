import { instanceId, role, startBridge } from '../bridge.js';

const WHOLE = { maxElements: 50_000 };

export async function startUiap(url, browser = 'chrome') {
  const bridge = await startBridge(url, browser);
  const step = (actionId, ref, args) => ({ actionId, target: { ref }, args });
  return {
    name: browser === 'chrome' ? 'UIAP Bridge' : 'UIAP Bridge in Firefox',
    visit: bridge.visit,
    look: () => bridge.graph(),
    lookWhole: () => bridge.graph(WHOLE),
    refIn: ({ elements }, role, name) => elements.find((each) => each.role === role && each.name === name)?.instanceId,
    click: (ref) => bridge.act('ui.activate', instanceId(ref)),
    clickByName: (name) => bridge.act('ui.activate', role('button', name)),
    fill: (fields, button) =>
      bridge.act('x.batch', null, {
        steps: [
          ...fields.map(({ ref, text }) => step('ui.enterText', instanceId(ref), { text })),
          step('ui.activate', instanceId(button)),
        ],
      }),
    close: bridge.close,
  };
}
