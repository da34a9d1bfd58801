import { message, type Message } from "../engine/message.js";
import { localize } from "../foundry/host/host.js";

const formats = new Map<string, Intl.NumberFormat>();

function format(value: number, signDisplay: "negative" | "exceptZero"): string {
  const { lang } = game.i18n;
  const key = `${lang} ${signDisplay}`;
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat(lang, { maximumFractionDigits: 1, signDisplay }));
  return formats.get(key)!.format(value).replace("-", "−");
}

/** Plain text. Templates escape it, and other code assigns it to `textContent`. */
export function say(key: string, values?: Message["values"]): string {
  return localize(message(key, values));
}

export function decimal(value: number): string {
  return format(value, "negative");
}

export function signed(value: number): string {
  return format(value, "exceptZero");
}

/** Rounding never turns a risk into a certainty. */
export function percent(chance: number): string {
  const whole = Math.round(chance * 100);
  const ROUNDING_ERROR = 1e-9;
  if (whole === 0 && chance > ROUNDING_ERROR) return say("Unit.percent", { value: "<1" });
  if (whole === 100 && chance < 1 - ROUNDING_ERROR) return say("Unit.percent", { value: ">99" });
  return say("Unit.percent", { value: whole });
}

/** In the scene's own unit, as its ruler would show it. */
export function distance(cells: number): string {
  const { distance: perCell, units } = canvas.grid!;
  return `${decimal(cells * perCell)} ${units}`.trim();
}

/** A name from a sheet, or one of ours. */
export function written(name: string | Message): string {
  return typeof name === "string" ? name : localize(name);
}
