import { add, constant, mapValues, mix, type Distribution } from "./distribution.js";
import { clamp, covers, diceKept, diceRolled, type DiceTerm, type DieRule, type FaceRange } from "./expression.js";

/** The part of a die that lies in or outside a range, and the chance of that. */
function part(die: Distribution, faces: FaceRange, inside: boolean): [chance: number, given: Distribution] {
  const kept = die.chances.map((chance, index) => (covers(faces, die.min + index) === inside ? chance : 0));
  const total = kept.reduce((sum, chance) => sum + chance, 0);
  return [total, total > 0 ? { min: die.min, chances: kept.map((chance) => chance / total) } : die];
}

function withRule(die: Distribution, rule: DieRule, fresh: Distribution): Distribution {
  if (rule.kind === "clamp") return mapValues(die, (face) => clamp(rule.faces, face));
  const [rerolled] = part(die, rule.faces, true);
  return mix([part(die, rule.faces, false), [rerolled, rule.repeats ? part(fresh, rule.faces, false)[1] : fresh]]);
}

/** The sums of 0 to `count` dice. */
function sums(die: Distribution, count: number): Distribution[] {
  const totals = [constant(0)];
  for (let rolled = 0; rolled < count; rolled++) totals.push(add(die, totals[rolled]!));
  return totals;
}

function exploding(die: Distribution, count: number, faces: FaceRange, limit: number): Distribution {
  const [explodes, again] = part(die, faces, true);
  const [settles, last] = part(die, faces, false);
  // totals[n] is the sum of n dice with the explosions allowed so far.
  const totals = sums(die, count);
  for (let allowed = 0; allowed < limit; allowed++) {
    for (let dice = 1; dice <= count; dice++) {
      totals[dice] = mix([
        [explodes, add(again, totals[dice]!)],
        [settles, add(last, totals[dice - 1]!)],
      ]);
    }
  }
  return totals[count]!;
}

/** Goes through the faces, best first, and counts the ways in which any number of the remaining dice show each. */
function keeping(die: Distribution, count: number, kept: { highest: boolean; count: number }): Distribution {
  const faces = Array.from(die.chances, (chance, index) => ({ face: die.min + index, chance }));
  // placed[n] holds the kept sum when n dice have shown the faces so far, weighted by the chance of that.
  let placed = [constant(0)];
  for (const { face, chance } of kept.highest ? faces.reverse() : faces) {
    const next = Array.from({ length: count + 1 }, (): [number, Distribution][] => []);
    placed.forEach(({ min, chances }, before) => {
      for (let showing = 0, weight = 1; before + showing <= count; showing++) {
        const counted = Math.min(showing, Math.max(0, kept.count - before));
        next[before + showing]!.push([weight, { min: min + counted * face, chances }]);
        weight *= (chance * (count - before - showing)) / (showing + 1);
      }
    });
    placed = next.map((parts) => (parts.some(([weight]) => weight > 0) ? mix(parts) : { min: 0, chances: [0] }));
  }
  return placed[count]!;
}

export function distributionOfDice(term: DiceTerm, critical: boolean): Distribution {
  const fresh: Distribution = { min: 1, chances: new Array<number>(term.faces).fill(1 / term.faces) };
  const die = term.rules.reduce((changed, rule) => withRule(changed, rule, fresh), fresh);
  const count = diceRolled(term, critical);
  const { pool } = term;
  if (pool?.kind === "explode") return exploding(die, count, pool.faces, pool.limit);
  if (pool) return keeping(die, count, diceKept(pool, count));
  let total = constant(0);
  for (let rolled = 0; rolled < count; rolled++) total = add(die, total);
  return total;
}
