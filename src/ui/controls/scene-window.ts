import { isShownArea } from "../../dnd5e/perform/area-template.js";
import { LIGHT_LEVELS } from "../../engine/board/lighting.js";
import type { SimulationState } from "../../engine/model/state.js";
import { attempt } from "../../foundry/client.js";
import { localize } from "../../foundry/host/host.js";
import { lightOfScene } from "../../foundry/scene/lights.js";
import { onEveryChange } from "../../foundry/host/hooks.js";
import { groundOf, GROUNDS, ledgeElevationOf, markGround } from "../../foundry/scene/marked-regions.js";
import type { SceneMap } from "../../foundry/scene/scene-map.js";
import { sceneProblem, sceneSettingsOf, setSceneSettings } from "../../foundry/scene/scene-settings.js";
import { formatLength } from "../../foundry/scene/units.js";
import { MAX_CEILING, setting } from "../../foundry/settings.js";
import { choices } from "../choices.js";
import { type Field, TacticianWindow, templatePath } from "../window.js";
import { say } from "../wording.js";
import { LANDSCAPES } from "../../engine/model/vocabulary.js";

const SWITCHES = ["sunlight", "underwater", "shootThrough"] as const;

/** What a plan takes the scene to be, in a few words. */
export function assumptionsOf({ lighting, options, board }: SimulationState, { floor, scene }: SceneMap): string {
  const { ambient = "bright", lamps = [] } = lighting ?? {};
  const parts = [
    say(`Scene.Light.${ambient}`),
    lamps.length > 0 && say("Scene.Assumed.lamps", { count: lamps.length }),
    options.sunlight && ambient === "bright" && say("Scene.Assumed.sunlight"),
    options.underwater && say("Scene.Assumed.underwater"),
    say("Scene.Assumed.ceiling", { height: formatLength(board.ceiling * board.cellFeet) }),
    floor !== 0 && say("Scene.Assumed.floor", { elevation: `${floor} ${scene.grid.units}` }),
    board.shootThrough && say("Scene.Assumed.shootThrough"),
  ];
  return parts.filter(Boolean).join(" · ");
}

function valueOf({ name, value }: Field): string | number | boolean | undefined {
  if (value === "") return undefined;
  if (name === "light" || name === "landscape") return value;
  return name === "ceiling" || name === "floor" ? Number(value) : value === "true";
}

/** What a scene cannot tell. Every change is saved at once. */
class SceneWindow extends TacticianWindow {
  static override DEFAULT_OPTIONS = {
    id: "npc-tactician-scene",
    window: { title: "NPCTACTICIAN.Scene.title" },
    position: { width: 440, left: 200 },
  };
  static override PARTS = { scene: { template: templatePath("scene"), scrollable: [".regions"] } };

  constructor(public scene: Scene.Implementation) {
    super();
  }

  protected override view(): object {
    const { scene } = this;
    const settings = sceneSettingsOf(scene);
    const problem = sceneProblem(scene);
    const unset = (value: string): [string, string] => ["", say("Scene.unset", { value })];
    const levels = LIGHT_LEVELS.map((level): [string, string] => [level, say(`Scene.Light.${level}`)]);
    const landscapes = LANDSCAPES.map((each): [string, string] => [each, say(`Say.landscape.${each}`)]);
    const answers = [true, false].map((answer): [string, string] => [String(answer), say(`Scene.${answer}`)]);
    const grounds = ["", ...GROUNDS].map((ground): [string, string] => [
      ground,
      say(`Ground.Kind.${ground || "plain"}`),
    ]);
    const light = unset(say(`Scene.Light.${settings.sunlight ? "bright" : lightOfScene(scene)}`));
    return {
      name: scene.name,
      problem: problem && localize(problem),
      lists: [
        { name: "light", label: say("Scene.light"), choices: choices([light, ...levels], settings.light) },
        {
          name: "landscape",
          label: say("Scene.landscape"),
          choices: choices([["", say("Scene.noLandscape")], ...landscapes], settings.landscape),
        },
        ...SWITCHES.map((name) => ({
          name,
          label: say(`Scene.${name}`),
          choices: choices(
            [unset(say(`Scene.${name === "sunlight" && setting(name)}`)), ...answers],
            String(settings[name] ?? ""),
          ),
        })),
      ],
      regions: scene.regions.contents
        .filter((region) => !isShownArea(region))
        .map((region) => ({
          id: region.id,
          name: region.name,
          choices: choices(grounds, groundOf(region)),
          warning:
            groundOf(region) === "ledge" && ledgeElevationOf(region) === undefined && say("Ground.ledgeWithoutTop"),
        })),
      numbers: [
        { name: "ceiling", limits: { min: 0, max: MAX_CEILING }, unset: unset(String(setting("ceiling")))[1] },
        { name: "floor", unset: say("Scene.floorUnset") },
      ].map((field) => ({
        ...field,
        label: say(`Scene.${field.name}`),
        value: String(settings[field.name as "ceiling" | "floor"] ?? ""),
      })),
    };
  }

  protected override async onChange(field: Field): Promise<void> {
    const region = this.scene.regions.contents.find(({ id }) => field.name === `region.${id}`);
    const ground = GROUNDS.find((each) => each === field.value);
    await attempt(() =>
      region ? markGround(region, ground) : setSceneSettings(this.scene, { [field.name]: valueOf(field) }),
    );
    // A refused value leaves the view as it was, but not the field.
    await this.render();
  }
}

let sceneWindow: SceneWindow | undefined;

export function openSceneSettings(scene: Scene.Implementation | null | undefined = canvas.scene): void {
  if (!scene) return;
  sceneWindow ??= new SceneWindow(scene);
  sceneWindow.scene = scene;
  sceneWindow.present();
}

export function registerSceneWindow(): void {
  const refresh = (): void => void (sceneWindow?.isPresented && sceneWindow.present());
  Hooks.on("updateScene", refresh);
  onEveryChange(["Region"], refresh);
  Hooks.on("updateSetting", refresh);
  Hooks.on("deleteScene", (deleted) => void (deleted === sceneWindow?.scene && sceneWindow.present(false)));
}
