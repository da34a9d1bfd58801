/**
 * Every client gets a combat's flags. So the record in the flag tells nothing of a hidden creature or a Stealth roll. The
 * whole of it is kept in the GM's browser, under a stamp that the flag names.
 */
import * as v from "valibot";
import { textAt } from "../../dnd5e/perform/documents.js";
import { hiddenTest } from "../../dnd5e/perform/secrecy.js";
import { STEALTH } from "../../engine/rules/perception/searching.js";
import { readFlag } from "../host/flags.js";
import { type Fight, tokensAround } from "../host/host.js";
import { setSetting, setting } from "../settings.js";
import type { FightRecord } from "./record-schema.js";

const KeptSchema = v.fallback(v.pipe(v.string(), v.parseJson(), v.record(v.string(), v.string())), {});

const kept = (): Record<string, string> => v.parse(KeptSchema, setting("secrets"));
const stampOf = (fight: Fight): string => textAt(readFlag(fight, "record"), "stamp") ?? "";

export function wholeRecordOf(fight: Fight): string | undefined {
  return kept()[stampOf(fight)];
}

/** Another browser has run the fight, and has kept something back. */
export function lacksSecrets(fight: Fight): boolean {
  return !!stampOf(fight) && !wholeRecordOf(fight);
}

/** Gives the stamp. What the flags name now is kept too, as a reload may come before the new one is written. */
export async function keepWhole(record: string): Promise<string> {
  const stamp = Math.random().toString(36).slice(2);
  const named = game.combats.map((fight) => [stampOf(fight), wholeRecordOf(fight)]);
  await setSetting("secrets", JSON.stringify({ ...Object.fromEntries(named), [stamp]: record }));
  return stamp;
}

/** As JSON. */
export function withoutSecrets(fight: Fight, record: FightRecord): string {
  const hidden = tokensAround(fight).filter(hiddenTest());
  const signs = [
    '"skill":"stealth"',
    ...hidden.map(({ uuid }) => uuid),
    // A turn is known by its round and its combatant.
    ...fight.turns.flatMap(({ id, token }) => (token && hidden.includes(token) ? `:${id}"` : [])),
  ];
  const isOpen = (part: unknown): boolean => {
    const text = JSON.stringify([part]);
    return !signs.some((sign) => text.includes(sign));
  };
  const { budgets, ledgers, waiting, underWay, latestCard } = record;
  return JSON.stringify({
    ...record,
    budgets: budgets.filter(isOpen),
    ledgers: Object.fromEntries(Object.entries(ledgers).filter(isOpen)),
    waiting: waiting?.filter(isOpen),
    // The answer to a card cannot be finished without the card.
    underWay: isOpen([underWay, waiting?.[0]]) ? underWay : undefined,
    latestCard: isOpen(latestCard) ? latestCard : undefined,
  }).replace(new RegExp(`"${STEALTH}\\d+"`, "g"), '""');
}
