import { describe } from "vitest";
import { describeWith } from "../../support/needs.js";
import { setUpTable } from "../../support/table.js";
import { onStandIn } from "./suite/hosts.js";
import { describePerforming } from "./suite/index.js";
import { describeSrdItems } from "./suite/srd-items.js";

describe.each([
  { generation: 13, systemVersion: "5.3.3" },
  { generation: 14, systemVersion: "5.3.3" },
  { generation: 14, systemVersion: "6.0.0" },
])("on the stand-in for Foundry $generation and dnd5e $systemVersion", (habits) => {
  const open = onStandIn(setUpTable, habits);
  describePerforming(open);
  // Items differ only between versions of the system.
  if (habits.generation === 14 && habits.systemVersion === "5.3.3") return;
  describeWith("shared", "with recorded actors", () => describeSrdItems(open));
});
