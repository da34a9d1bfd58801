import type HandlebarsLibrary from "handlebars";
import type { Client } from "../client.js";
import { mergeObject } from "../source.js";
import { ApplicationV2 } from "./application.js";
import { element } from "./element.js";
import { HandlebarsApplicationMixin } from "./handlebars.js";

declare const Handlebars: typeof HandlebarsLibrary;

function saveDataToFile(text: string, type: string, name: string): void {
  element("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

function listenToKeys({ keybindings }: Client): void {
  for (const [type, phase] of [
    ["keydown", "onDown"],
    ["keyup", "onUp"],
  ] as const) {
    addEventListener(type, (event) => {
      if (event.repeat || (event.target as Element).matches("input, select, textarea")) return;
      const held = ["Alt", "Control", "Shift"].filter((modifier) => event.getModifierState(modifier));
      if (keybindings.handle(phase, event.code, held)) event.preventDefault();
    });
  }
}

/** Gives a client the parts that need a browser, and makes its globals the page's. */
export function installInBrowser(client: Client): void {
  Handlebars.registerHelper("localize", (key: string) => client.i18n.localize(key));
  Object.assign(client.globals.foundry as object, {
    applications: { api: { ApplicationV2, HandlebarsApplicationMixin } },
  });
  mergeObject(client.globals, {
    foundry: { utils: { saveDataToFile } },
    game: { clipboard: { copyPlainText: (text: string) => navigator.clipboard.writeText(text) } },
  });
  Object.assign(globalThis, client.globals);
  listenToKeys(client);
}
