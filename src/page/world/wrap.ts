// biome-ignore lint/suspicious/noExplicitAny: platform methods have every kind of signature
type Method = (...args: any[]) => any;

type MethodsOf<Owner> = { [Key in keyof Owner]: Owner[Key] extends Method ? Key : never }[keyof Owner];

/** Puts `around` in front of a platform method. A proxy keeps its name, length and native look. */
export function wrap<Owner extends object>(
  owner: Owner,
  key: MethodsOf<Owner>,
  around: (call: () => unknown, args: unknown[], self: Owner) => unknown,
): void {
  const original = owner[key];
  if (typeof original !== 'function') return;
  owner[key] = new Proxy(original, {
    apply: (target, self, args) => around(() => Reflect.apply(target, self, args), args, self),
  });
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

export function afterSet<Owner extends object>(owner: Owner, key: keyof Owner, after: (self: Owner) => void): void {
  const descriptor = Object.getOwnPropertyDescriptor(owner, key);
  if (!descriptor?.set) return;
  afterCall(descriptor as { set: Method }, 'set', after as (self: object) => void);
  Object.defineProperty(owner, key, descriptor);
}
