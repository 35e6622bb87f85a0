// biome-ignore lint/suspicious/noExplicitAny: platform methods have every kind of signature
type Method = (...args: any[]) => any;

type MethodsOf<Owner> = { [Key in keyof Owner]: Owner[Key] extends Method ? Key : never }[keyof Owner];

const hooks: ((isWanted: boolean) => void)[] = [];

/** Takes every hook out of the page, or puts them back. */
export function setHooked(isWanted: boolean): void {
  for (const set of hooks) set(isWanted);
}

/** A proxy keeps a function's name, length and native look. One that the page has since wrapped has to stay. */
export function hook<Target extends object>(
  read: () => Target | undefined,
  write: (value: Target) => unknown,
  handler: ProxyHandler<Target>,
): void {
  let placed: { original: Target; proxy: Target } | undefined;
  function set(isWanted: boolean): void {
    const current = read();
    if (isWanted && !placed && typeof current === 'function') {
      placed = { original: current, proxy: new Proxy(current, handler) };
      write(placed.proxy);
    } else if (!isWanted && placed && current === placed.proxy) {
      write(placed.original);
      placed = undefined;
    }
  }
  hooks.push(set);
  set(true);
}

/** Puts `around` in front of a platform method. */
export function wrap<Owner extends object>(
  owner: Owner,
  key: MethodsOf<Owner>,
  around: (call: () => unknown, args: unknown[], self: Owner) => unknown,
): void {
  hook(
    () => owner[key] as Method,
    (method) => Reflect.set(owner, key, method),
    { apply: (target, self, args) => around(() => Reflect.apply(target, self, args), args, self) },
  );
}

export function afterCall<Owner extends object>(
  owner: Owner,
  key: MethodsOf<Owner>,
  after: (self: Owner) => void,
): void {
  wrap(owner, key, (call, _args, self) => {
    const result = call();
    after(self);
    return result;
  });
}

function afterAccess(kind: 'get' | 'set') {
  return <Owner extends object>(owner: Owner, key: keyof Owner, after: (self: Owner) => void): void =>
    hook(
      () => Object.getOwnPropertyDescriptor(owner, key)?.[kind],
      (accessor) => Reflect.defineProperty(owner, key, { [kind]: accessor }),
      {
        apply(target, self, args) {
          const result = Reflect.apply(target, self, args);
          after(self);
          return result;
        },
      },
    );
}

export const afterGet = afterAccess('get');
export const afterSet = afterAccess('set');
