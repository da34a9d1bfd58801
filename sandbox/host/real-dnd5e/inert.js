/**
 * Stands for interface code, which dnd5e extends and calls while it loads but which never runs here. It has every
 * member, can be extended, called and spread, and hands a class back when it is used as a mixin.
 */
export function inert(members = {}) {
  const known = { then: undefined, [Symbol.iterator]: () => [].values(), [Symbol.toPrimitive]: () => "", ...members };
  return new Proxy(function Inert() {}, {
    get(target, name, receiver) {
      if (Object.hasOwn(known, name)) return known[name];
      if (name in target || typeof name === "symbol") return Reflect.get(target, name, receiver);
      return (known[name] = inert());
    },
    apply: (_target, _self, [first]) => (typeof first === "function" ? first : inert()),
  });
}
