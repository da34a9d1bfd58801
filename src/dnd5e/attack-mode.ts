/**
 * A copy of a damage configuration whose attack mode cannot be changed. Midi-QOL's `getDamageConfig` overwrites it
 * with that of its workflow, and so outside a workflow with nothing.
 */
export function keepingAttackMode<Config extends { readonly attackMode?: string }>(config: Config): Config {
  const get = (): string | undefined => config.attackMode;
  return config.attackMode === undefined
    ? { ...config }
    : Object.defineProperty({ ...config }, "attackMode", { enumerable: true, get, set: () => undefined });
}
