import { INTERNALS, TOUCHED } from '../../messaging/world';
import { fromWorld } from './channel';
import { afterSet, wrap } from './wrap';

const PROPERTIES = [
  'role',
  'ariaLabel',
  'ariaChecked',
  'ariaPressed',
  'ariaSelected',
  'ariaExpanded',
  'ariaDisabled',
  'ariaMultiSelectable',
  'ariaValueNow',
  'ariaValueMin',
  'ariaValueMax',
  'ariaValueText',
] as const;

/** A custom element may keep its role and state in its internals, where only its own code can see them. */
export function tellInternals(isShared: () => boolean): void {
  const internalsOf = new WeakMap<EventTarget, ElementInternals>();
  const hosts = new WeakMap<ElementInternals, Element>();
  wrap(HTMLElement.prototype, 'attachInternals', (call, _args, host) => {
    const internals = call() as ElementInternals;
    internalsOf.set(host, internals);
    hosts.set(internals, host);
    return internals;
  });
  for (const key of PROPERTIES) {
    afterSet(ElementInternals.prototype, key, (internals) => {
      if (isShared()) hosts.get(internals)?.dispatchEvent(new Event(TOUCHED, { composed: true }));
    });
  }
  addEventListener(
    INTERNALS,
    (request) => {
      const internals = internalsOf.get(request.composedPath()[0] ?? window);
      if (!internals) return;
      const aria = PROPERTIES.map((key) => [key.replace('aria', 'aria-').toLowerCase(), internals[key]]);
      fromWorld.send({ type: 'internals', aria: Object.fromEntries(aria) });
    },
    true,
  );
}
