/** Keys of a recording that describe it, and are not paths of the actor. */
const NOTES = ["$extends", "$string", "$calls"];
/** dnd5e counts prepared spells again for each copy of a spell, and the recordings made many copies. */
const UNSTABLE = /\.spellcasting\.preparation\.value$/;

/**
 * Where a prepared actor differs from a recording of it, as `path: found, recorded`. The recording decides which paths
 * are compared, and which calls are repeated.
 */
export function recordingDifferences(actor, recording) {
  const differences = [];
  const expectSame = (path, found, recorded) => {
    if (found === recorded || found === recorded?.trim?.() || UNSTABLE.test(path)) return;
    differences.push(`${path}: ${JSON.stringify(found)}, ${JSON.stringify(recorded)}`);
  };

  const compareList = (path, found, recorded) => {
    const values = [...found];
    expectSame(`${path}.length`, values.length, recorded.length);
    recorded.forEach((entry, index) => compare(`${path}.${entry?.name ?? index}`, values[index], entry));
  };

  const compareCalls = (path, subject, calls) => {
    for (const [method, entries] of Object.entries(calls)) {
      for (const { args, result } of entries) {
        const given = args.map((arg) => (arg?.ammunition?.$ref ? { ammunition: resolve(arg.ammunition) } : arg));
        compare(`${path}.${method}(${JSON.stringify(args)})`, subject[method](...given), result);
      }
    }
  };

  const resolve = ({ $ref }) => {
    const [name, id, innerName, innerId] = $ref.split(".");
    const document = actor.getEmbeddedDocument(name, id);
    return innerName ? document.getEmbeddedDocument(innerName, innerId) : document;
  };

  function compare(path, found, recorded) {
    if (recorded === null || typeof recorded !== "object") return expectSame(path, found ?? null, recorded);
    if (recorded.$number) return expectSame(path, found, Number(recorded.$number));
    if (found === null || typeof found !== "object") return expectSame(path, found, "an object");
    if (recorded.$ref) return expectSame(path, found.uuid, resolve(recorded).uuid);
    const list = Array.isArray(recorded) ? recorded : (recorded.$set ?? recorded.$collection);
    if (list) return compareList(path, found, list);
    if (recorded.$string) expectSame(path, String(found), recorded.$string);
    compareCalls(path, found, recorded.$calls ?? {});
    for (const [key, value] of Object.entries(recorded)) {
      if (!NOTES.includes(key) && !value?.$throws) compare(`${path}.${key}`, found[key], value);
    }
  }

  compare(actor.name, actor, recording);
  return differences;
}
