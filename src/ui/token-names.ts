/** How tokens and their orders are named in lists. */
import { type Orders, PLACE_ORDERS } from "../engine/model/state.js";
import { findToken, type TokenDoc } from "../foundry/host/host.js";
import { toldApart } from "./choices.js";
import { distance, say } from "./wording.js";

const ARROWS = "→↘↓↙←↖↑↗";

/** The UUID and name of each token. Namesakes also say where they stand, seen from `origin`. */
export function tokenEntries(tokens: readonly TokenDoc[], origin: TokenDoc): [string, string][] {
  const labels = toldApart(
    tokens.map(({ name, x, y }) => {
      const [east, south] = [x - origin.x, y - origin.y];
      const cells = Math.round(Math.hypot(east, south) / canvas.grid!.size);
      if (cells === 0 || tokens.filter((other) => other.name === name).length === 1) return name;
      const arrow = ARROWS.at(Math.round((Math.atan2(south, east) * 4) / Math.PI));
      return `${name} (${arrow} ${distance(cells)})`;
    }),
  );
  return tokens.map(({ uuid }, index) => [uuid, labels[index]!]);
}

/** A few words on each order. One about a token that is gone says nothing. */
export function orderLines(orders: Orders = {}): string[] {
  const aboutTokens = (["attack", "guard", "spare"] as const).flatMap((order) => {
    const names = [orders[order] ?? []].flat().flatMap((id) => findToken(id)?.name ?? []);
    return names.length > 0 ? `${say(`Tactics.${order}`)}: ${names.join(", ")}` : [];
  });
  return [...aboutTokens, ...PLACE_ORDERS.flatMap((order) => (orders[order] ? say(`Overlay.${order}`) : []))];
}
