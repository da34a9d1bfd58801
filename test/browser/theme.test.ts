import { expect, it } from "vitest";
import { describeWith } from "../support/needs.js";
import { sitDown } from "./ui-support.js";

const [BLUE_ON_LIGHT, BLUE_ON_DARK] = ["rgb(0, 114, 178)", "rgb(86, 180, 233)"];

describeWith("browser", "the module's colours", () => {
  it("follow the nearest theme, though the host leaves its colour scheme dark", async () => {
    const { gm } = await sitDown({ tokens: [] });
    await gm.addStyleTag({ content: "body { color-scheme: dark !important }" });
    const blueUnder = (page, frame, own) =>
      gm.evaluate(
        ([page, frame, own]) => {
          document.body.className = page;
          const holder = Object.assign(document.createElement("div"), { className: frame });
          holder.innerHTML = `<div class="npc-tactician ${own}"><b style="color: var(--tactician-blue)"></b></div>`;
          return getComputedStyle(document.body.appendChild(holder).querySelector("b")).color;
        },
        [page, frame, own],
      );
    expect([
      await blueUnder("theme-light", "", ""),
      await blueUnder("theme-dark", "", "theme-light"),
      await blueUnder("theme-light", "theme-dark", ""),
    ]).toEqual([BLUE_ON_LIGHT, BLUE_ON_LIGHT, BLUE_ON_DARK]);
  });
});
