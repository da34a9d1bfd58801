function absolute(uuid, relative) {
  if (!uuid.startsWith(".")) return uuid;
  const parts = uuid.slice(1).split(".");
  // An odd number of parts starts with the id of a sibling.
  if (parts.length % 2 === 1) return [relative.parent?.uuid, relative.documentName, ...parts].filterJoin(".");
  let holder = relative;
  while (holder.documentName === parts[0] && holder.parent) holder = holder.parent;
  return holder.uuid + uuid;
}

function redirected(uuid) {
  const redirect = Object.entries(globalThis.CONFIG.compendium.uuidRedirects).find(([from]) => uuid.startsWith(from));
  return redirect ? uuid.replace(...redirect) : uuid;
}

export function parseUuid(text, { relative } = {}) {
  if (!text || (text.startsWith(".") && !relative)) return null;
  const { game } = globalThis;
  const parts = redirected(absolute(text, relative)).split(".");
  const prefix = parts[0] === "Compendium" ? parts.splice(0, 3) : [];
  const pack = game.packs.get(prefix.slice(1).join("."));
  if (prefix.length > 0 && parts.length % 2 === 1) parts.unshift(pack?.documentName ?? "Item");
  const [primaryType, primaryId, ...embedded] = parts;
  return {
    uuid: [...prefix, ...parts].join("."),
    collection: prefix.length > 0 ? pack : game.client.collection(primaryType),
    type: parts.at(-2),
    id: parts.at(-1),
    primaryType,
    primaryId,
    documentId: primaryId,
    embedded,
  };
}

export function fromUuidSync(uuid, options) {
  const { collection, primaryId, embedded = [] } = parseUuid(uuid, options) ?? {};
  let document = collection?.get(primaryId);
  for (let at = 0; at < embedded.length; at += 2)
    document = document?.getEmbeddedDocument(embedded[at], embedded[at + 1]);
  return document ?? null;
}

export async function fromUuid(uuid, options) {
  return fromUuidSync(uuid, options);
}
