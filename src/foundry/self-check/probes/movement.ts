import { valueAt } from "../../../dnd5e/perform/documents.js";
import { message } from "../../../engine/message.js";
import { displaceToken, freeWaypoints, isAt, moveToken, type CanvasWaypoint, placeOf } from "../../host/movement.js";
import { demand, noted, overhear, type Probe } from "../probe.js";
import { CELL_PIXELS, cornerOf, type Stage } from "../scratch.js";
import { withWall } from "./scene.js";

function waypoint({ scene, attacker }: Stage, x: number, y: number, action = "walk"): CanvasWaypoint {
  return { ...cornerOf(scene, x, y), elevation: placeOf(attacker).elevation, action };
}

/** Each probe ends by putting the token back as undo does, so that is checked every time. */
function movementProbe(name: Probe<Stage>["name"], run: Probe<Stage>["run"]): Probe<Stage> {
  return {
    name,
    async run(stage) {
      const start = placeOf(stage.attacker);
      try {
        return await run(stage);
      } finally {
        demand({ displace: [isAt(stage.attacker, start) || (await displaceToken(stage.attacker, start)), true] });
      }
    },
  };
}

export const MOVEMENT_PROBES: readonly Probe<Stage>[] = [
  movementProbe(message("SelfCheck.probe.walking"), async (stage) => {
    const { attacker } = stage;
    const { rotation } = attacker._source;
    const path = [waypoint(stage, 1, 2), waypoint(stage, 1, 3), waypoint(stage, 2, 3)];
    demand({ constrainMovementPath: [freeWaypoints(attacker, path).length, path.length] });
    const heard = await overhear(["moveToken"], async () =>
      demand({ arrived: [await moveToken(attacker, path), true] }),
    );
    const passed = heard.flatMap(
      ({ details: [, movement] }) => valueAt(movement, "passed.waypoints") as CanvasWaypoint[],
    );
    demand({
      rotation: [attacker._source.rotation, rotation],
      "moveToken passed.waypoints": [
        path.every((step) => passed.some(({ x, y }) => x === step.x && y === step.y)),
        true,
      ],
    });
    const recorded = attacker.movementHistory.length;
    await attacker.clearMovementHistory();
    return noted({ "moveToken hooks": heard.length, "movementHistory.length": recorded }, "passed");
  }),

  movementProbe(message("SelfCheck.probe.blockedMove"), (stage) =>
    withWall(stage.scene, {}, async () => {
      const { attacker } = stage;
      const path = [waypoint(stage, 5, 5), waypoint(stage, 6, 5)];
      await displaceToken(attacker, waypoint(stage, 4, 5));
      demand({ constrainMovementPath: [freeWaypoints(attacker, path).length, 1] });
      demand({
        arrived: [await moveToken(attacker, path), false],
        x: [placeOf(attacker).x <= path[0]!.x + CELL_PIXELS / 2, true],
      });
      demand({ "displace through a wall": [await displaceToken(attacker, waypoint(stage, 7, 5)), true] });
    }),
  ),

  movementProbe(message("SelfCheck.probe.teleport"), async (stage) => {
    const blink = [waypoint(stage, 4, 1, "blink")];
    const push = [waypoint(stage, 4, 2, "displace")];
    demand({ blink: [await moveToken(stage.attacker, freeWaypoints(stage.attacker, blink)), true] });
    demand({ "blink arrived": [isAt(stage.attacker, blink[0]!), true] });
    demand({ displace: [await moveToken(stage.attacker, push), true] });
  }),
];
