import { selfCheck } from "../foundry/commands.js";
import { display, watchDisplay } from "../foundry/display.js";
import { localize, MODULE_ID } from "../foundry/host/host.js";
import { attempt } from "../foundry/client.js";
import { TacticianWindow, templatePath } from "./window.js";
import { say } from "./wording.js";

let running = false;

/** Foundry's settings make a new instance each time that their button is pressed. */
let latest: SelfCheckWindow | undefined;

function remember(made: SelfCheckWindow): void {
  latest = made;
}

async function run(): Promise<void> {
  running = true;
  latest?.present();
  await selfCheck();
  running = false;
  latest?.present();
}

function copy(): Promise<void> {
  return attempt(async () => {
    await game.clipboard.copyPlainText(display().selfCheck?.text ?? "");
    ui.notifications.info(say("Checkup.copied"));
  });
}

class SelfCheckWindow extends TacticianWindow {
  static override DEFAULT_OPTIONS = {
    id: "npc-tactician-self-check",
    window: { title: "NPCTACTICIAN.SelfCheck.title" },
    position: { width: 520, top: 60 },
    actions: { run, copy },
  };
  static override PARTS = { selfCheck: { template: templatePath("self-check"), scrollable: [".scroller"] } };

  constructor() {
    super();
    remember(this);
  }

  protected override view(): object {
    const report = running ? undefined : display().selfCheck;
    return {
      running,
      report: report && {
        passed: report.passed,
        text: report.text,
        lines: report.lines.map(({ name, verdict, detail }) => ({
          name: localize(name),
          failed: verdict === "failed",
          verdict: say(`SelfCheck.verdict.${verdict}`),
          detail: localize(detail),
        })),
      },
    };
  }
}

export function registerSelfCheckWindow(): void {
  game.settings.registerMenu(MODULE_ID, "selfCheck", {
    name: "NPCTACTICIAN.SelfCheck.title",
    label: "NPCTACTICIAN.Checkup.open",
    hint: "NPCTACTICIAN.Checkup.about",
    icon: "fa-solid fa-stethoscope",
    type: SelfCheckWindow,
    restricted: true,
  });
  watchDisplay((now, before) => {
    if (now.selfCheck && now.selfCheck !== before.selfCheck) (latest ?? new SelfCheckWindow()).present();
  });
}
