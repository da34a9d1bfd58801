import { element } from "../../host/applications/element.js";
import type { Client } from "../../host/client.js";
import { ENCOUNTERS, type EncounterName } from "../../setup/encounters.js";
import { MODULE_ID } from "../../setup/table-spec.js";
import { sessionFromFile } from "../session/open-file.js";
import { applyTheme, preference, setPreference, THEMES } from "../session/preferences.js";
import { newSession, switchTo, type Session } from "../session/session.js";
import { LANGUAGES, text } from "../texts.js";
import { attempt, drawOnChange, select } from "./controls.js";
import { settingField, SettingsWindow } from "./settings-window.js";

const labelOf = (id: string): Record<string, string> => ({ id, "aria-label": text(id), title: text(id) });

function encounterPicker({ title, spec, replay }: Session): HTMLElement[] {
  const open = (name: string): void => switchTo(newSession(name, ENCOUNTERS[name as EncounterName]));
  const builtIn = Object.fromEntries(Object.keys(ENCOUNTERS).map((name) => [name, text(`encounters.${name}`)]));
  const restart = { id: "restart", onclick: () => switchTo({ ...newSession(title, spec), replay }) };
  return [
    select(labelOf("encounter"), { [title]: title, ...builtIn }, title, open),
    element("button", restart, text("restart")),
  ];
}

function fileOpener(client: Client): HTMLElement[] {
  const open = (): unknown =>
    attempt(client, async () => {
      const [file] = field.files ?? [];
      // Choosing the same file again, once it is mended, must count as a change.
      field.value = "";
      if (file) switchTo(await sessionFromFile(file));
    });
  const field = element("input", {
    id: "file",
    type: "file",
    accept: ".json",
    hidden: true,
    onchange: open,
  }) as HTMLInputElement;
  return [field, element("button", { title: text("openHint"), onclick: () => field.click() }, text("open"))];
}

function modeSwitch(client: Client): HTMLElement {
  const holder = element("label.mode");
  let shown: unknown;
  drawOnChange(client, [], () => {
    const mode = client.settings.get(MODULE_ID, "mode");
    if (mode !== shown) holder.replaceChildren(text("mode"), settingField(client, `${MODULE_ID}.mode`, "mode"));
    shown = mode;
  });
  return holder;
}

function preferencePickers(): HTMLElement[] {
  const themes = Object.fromEntries(THEMES.map((theme) => [theme, text(`themes.${theme}`)]));
  return [
    select(labelOf("language"), LANGUAGES, preference("language"), (language) => {
      setPreference("language", language);
      location.reload();
    }),
    select(labelOf("theme"), themes, preference("theme"), (theme) => {
      setPreference("theme", theme);
      applyTheme();
    }),
  ];
}

/** Only the tab that holds the world has a `session`, and can change the table. */
export function showToolbar(client: Client, session: Session | undefined): void {
  const settings = new SettingsWindow(client);
  const playerView = { id: "player-view", href: `?room=${session?.room}&user=player`, target: "_blank" };
  document.title = text(client.user.isGM ? "title" : "playerTitle");
  document
    .querySelector("#toolbar")!
    .replaceChildren(
      element("div.brand", {}, element("h1", {}, document.title), element("p", {}, text("notFoundry"))),
      ...(session ? [...encounterPicker(session), ...fileOpener(client)] : []),
      session && !session.replay ? modeSwitch(client) : "",
      element("span.spacer"),
      session && !session.replay ? element("a.button", playerView, text("playerView")) : "",
      element("button", { id: "settings", onclick: () => settings.render({ force: true }) }, text("settings")),
      ...preferencePickers(),
    );
}
