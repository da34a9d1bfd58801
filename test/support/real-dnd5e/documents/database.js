/**
 * Creating, updating and deleting, with the steps in Foundry's order. Data passes through JSON and takes a turn of the
 * event loop, as on its way to a server. Nobody awaits the `_on…` handlers or the hooks.
 */
import { setImmediate } from "node:timers/promises";
import { Hooks } from "../client/hooks.js";
import { diffObject, duplicate, expandObject, isEmpty, isValidId, randomID } from "../language/utils.js";

let requestsUnderWay = 0;

async function roundTrip() {
  requestsUnderWay++;
  await setImmediate();
  requestsUnderWay--;
}

/** Resolves when the writes that dnd5e starts without awaiting them have all ended. */
export async function settled() {
  do await setImmediate();
  while (requestsUnderWay > 0);
}

const user = () => globalThis.game.user;

function collectionOf({ metadata, documentName }, parent) {
  return parent ? parent.getEmbeddedCollection(documentName) : globalThis.game[metadata.collection];
}

function existing(DocumentClass, id, parent) {
  const document = collectionOf(DocumentClass, parent).get(id);
  if (!document) throw new Error(`${DocumentClass.documentName} "${id}" does not exist!`);
  return document;
}

/** A change to an item or effect prepares its whole actor again. */
function refresh(document) {
  let owner = document;
  while (["Actor", "Item"].includes(owner.parent?.documentName)) owner = owner.parent;
  owner.reset();
}

async function isAllowed(document, step, ...details) {
  if ((await document[`_pre${step}`](...details, user())) === false) return false;
  return Hooks.call(`pre${step}${document.documentName}`, document, ...details, user().id);
}

function store(DocumentClass, source, parent) {
  const collection = collectionOf(DocumentClass, parent);
  if (!isValidId(source._id)) throw new Error(`"${source._id}" is not a valid 16-character alphanumeric id.`);
  if (collection.has(source._id)) throw new Error(`The _id [${source._id}] already exists in its collection.`);
  if (DocumentClass.metadata.named && !source.name) throw new Error(`A ${DocumentClass.documentName} needs a name.`);
  if (!parent) return collection.set(source._id, new DocumentClass(source)).get(source._id);
  parent._source[DocumentClass.metadata.collection].push(source);
  refresh(parent);
  return collection.get(source._id);
}

export async function createDocuments(DocumentClass, list, { parent = null, ...options }) {
  const sources = [];
  for (const entry of list) {
    const data = expandObject(entry.toObject?.() ?? entry);
    const draft = new DocumentClass(duplicate({ ...data, _id: options.keepId ? data._id : null }), { parent });
    if (await isAllowed(draft, "Create", data, options)) sources.push(duplicate(draft));
  }
  await roundTrip();
  const created = sources.map((source) => store(DocumentClass, { ...source, _id: source._id ?? randomID() }, parent));
  for (const document of created) {
    void document._onCreate(document.toObject(), options, user().id);
    Hooks.callAll(`create${document.documentName}`, document, options, user().id);
  }
  return created;
}

/** An update that changes nothing is dropped, and its document is not among those returned. */
export async function updateDocuments(DocumentClass, list, { parent = null, ...options }, find = existing) {
  const updates = [];
  for (const { _id, ...entry } of list) {
    const document = find(DocumentClass, _id, parent);
    const changes = expandObject(entry);
    if (!(await isAllowed(document, "Update", changes, options))) continue;
    const difference = diffObject(document._source, duplicate(expandObject(changes)));
    if (!isEmpty(difference)) updates.push([document, { ...difference, _id }]);
  }
  await roundTrip();
  for (const [document, difference] of updates) {
    find(DocumentClass, document.id, parent).updateSource(difference);
    if (["Actor", "Item"].includes(parent?.documentName)) refresh(parent);
  }
  for (const [document, difference] of updates) {
    void document._onUpdate(difference, options, user().id);
    Hooks.callAll(`update${document.documentName}`, document, difference, options, user().id);
  }
  return updates.map(([document]) => document);
}

export async function deleteDocuments(DocumentClass, ids, { parent = null, ...options }) {
  const doomed = [];
  for (const id of ids) {
    const document = existing(DocumentClass, id, parent);
    if (await isAllowed(document, "Delete", options)) doomed.push(document);
  }
  await roundTrip();
  for (const { id } of doomed) {
    existing(DocumentClass, id, parent);
    collectionOf(DocumentClass, parent).delete(id);
    parent?._source[DocumentClass.metadata.collection].findSplice((source) => source._id === id);
  }
  if (parent) refresh(parent);
  for (const document of doomed) {
    void document._onDelete(options, user().id);
    Hooks.callAll(`delete${document.documentName}`, document, options, user().id);
  }
  return doomed;
}
