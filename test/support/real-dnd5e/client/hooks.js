let hooksAdded = 0;

/** Unlike Foundry's, these let a listener's error through, so that it fails the test. */
export const Hooks = {
  events: {},

  on(name, listener, { once = false } = {}) {
    (Hooks.events[name] ??= []).push({ id: ++hooksAdded, listener, once });
    return hooksAdded;
  },

  once(name, listener) {
    return Hooks.on(name, listener, { once: true });
  },

  off(name, which) {
    Hooks.events[name] &&= Hooks.events[name].filter(({ id, listener }) => id !== which && listener !== which);
  },

  /** Stops at the first listener that answers `false`. */
  call(name, ...details) {
    return [...(Hooks.events[name] ?? [])].every((entry) => notify(name, entry, details) !== false);
  },

  callAll(name, ...details) {
    for (const entry of [...(Hooks.events[name] ?? [])]) notify(name, entry, details);
    return true;
  },

  onError(_place, error) {
    throw error;
  },
};

function notify(name, { id, listener, once }, details) {
  if (once) Hooks.off(name, id);
  return listener(...details);
}
