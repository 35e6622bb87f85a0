// The steps of a task. A target is "role", "role: name" or "role: name @ text of its row".
import { role } from '../support/agent';

function refOf(target) {
  if (typeof target !== 'string') return target;
  const [, kind, name, within] = target.match(/^(\w+)(?:: (.*?))?(?: @ (.*))?$/);
  return role(kind, name, { within });
}

const step = (actionId, target, args) => ({ actionId, ref: refOf(target), args, outcome: { status: 'succeeded' } });

export const click = (target, args) => step('ui.activate', target, args);
export const doubleClick = (target) => click(target, { count: 2 });
export const type = (target, text) => step('ui.enterText', target, { text });
export const append = (target, text) => step('ui.enterText', target, { text, clear: false });
export const clear = (target) => step('ui.clearText', target);
export const set = (target, value) => step('ui.setValue', target, { value });
export const choose = (target, option) => step('ui.choose', target, { option });
export const toggle = (target, checked) => step('ui.toggle', target, { checked });
export const expand = (target) => step('ui.expand', target);
export const collapse = (target) => step('ui.collapse', target);
export const open = (target) => step('ui.open', target);
export const close = (target) => step('ui.close', target);
export const hover = (target) => step('x.hover', target);
export const press = (key, target) => step('x.pressKey', target, { key });
export const drag = (target, to, position) => step('x.drag', target, { to: refOf(to), position });

export const reads = (target, value) => ({ ...step('ui.read', target), outcome: { returnValue: { value } } });
// Without a limit, each refusal would first be given a second in which to turn out well.
export const fails = (failing, error = {}) => ({
  ...failing,
  extra: { verification: { timeoutMs: 200 } },
  outcome: { status: 'failed', error },
});

export const CODE = 'function f(a) {\n  if (a) {\n    return ["x", (1)];\n  }\n\n}';
export const LONG_CODE = Array.from({ length: 300 }, (_, at) => `const v${at} = [${at}];`).join('\n');
export const PROSE = 'Dear Ada,\n* not a list & <b>not bold</b>\nBye';
