import { element } from "../host/applications/element.js";
import type { Client } from "../host/client.js";
import type { Source } from "../host/source.js";
import { MODULE_ID } from "../setup/table-spec.js";

interface Manifest {
  readonly id: string;
  readonly version: string;
  readonly esmodules: readonly string[];
  readonly styles: readonly string[];
  readonly languages: readonly { readonly lang: string; readonly path: string }[];
}

const urlOf = (path: string): string => new URL(`modules/${MODULE_ID}/${path}`, document.baseURI).href;

async function fetchJson(path: string): Promise<unknown> {
  const response = await fetch(urlOf(path));
  if (!response.ok) throw new Error(`${response.status} ${response.url}`);
  return response.json();
}

function addStyle(path: string): Promise<unknown> {
  return new Promise((onload, onerror) => {
    document.head.append(element("link", { rel: "stylesheet", href: urlOf(path), onload, onerror }));
  });
}

/** Loads what module.json lists, as the host does. English fills the gaps of another language. */
export async function loadModule(client: Client, { scripts }: { scripts: boolean }): Promise<void> {
  const { id, version, esmodules, styles, languages } = (await fetchJson("module.json")) as Manifest;
  client.modules.set(id, { id, version, active: true });
  const files = [...new Set(["en", client.i18n.lang])].flatMap((wanted) =>
    languages.filter(({ lang }) => lang === wanted),
  );
  for (const file of await Promise.all(files.map(({ path }) => fetchJson(path)))) client.i18n.add(file as Source);
  await Promise.all(styles.map(addStyle));
  for (const path of scripts ? esmodules : []) await import(/* @vite-ignore */ urlOf(path));
}
