/** How much of the SRD is played, as a report in Markdown. */
import { message, TacticianError, type Message } from "../../engine/message.js";
import { EDITIONS } from "../../engine/model/vocabulary.js";
import type { Call, Command } from "../command.js";
import { takeCensus, withPlans, type Specimen } from "./coverage-census.js";
import { MEASURES } from "./coverage-values.js";

type Share = readonly [part: number, whole: number];

/** What each row counts, among which creatures. */
const ROWS: Readonly<Record<string, (specimens: readonly Specimen[]) => Share>> = {
  adapted: (all) => share(all, ({ reading }) => reading !== undefined),
  complete: (all) => share(monstersOf(all), ({ reading }) => reading?.profile.unread.length === 0),
  legal: (all) => share(monstersOf(all), ({ plan }) => plan !== undefined && plan !== "illegal"),
  ownAbilities: (all) => share(monstersOf(all), ({ plan }) => plan === "uses-abilities"),
  multiattack: (all) => share(monstersOf(all).flatMap(multiattacksOf), ({ verdict }) => verdict === "played"),
  oracle: (all) =>
    share(
      all.filter(({ oracle }) => oracle !== undefined),
      ({ oracle }) => oracle === true,
    ),
  ...Object.fromEntries(
    MEASURES.map((measure) => [
      measure,
      (all: readonly Specimen[]) =>
        share(
          all.flatMap(({ comparisons }) => comparisons.filter((comparison) => comparison.measure === measure)),
          ({ agrees }) => agrees,
        ),
    ]),
  ),
};

function share<Entry>(entries: readonly Entry[], counts: (entry: Entry) => boolean): Share {
  return [entries.filter(counts).length, entries.length];
}

function monstersOf(specimens: readonly Specimen[]): Specimen[] {
  return specimens.filter(({ kind }) => kind === "monster");
}

function multiattacksOf({ reading }: Specimen): NonNullable<Specimen["reading"]>["items"] {
  return reading?.items.filter(({ id }) => id.startsWith("multiattack")) ?? [];
}

function shareText([part, whole]: Share): string {
  return whole === 0 ? "–" : `${part} / ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
}

function table([head = [], ...body]: readonly (readonly string[])[]): string {
  const widths = head.map((_, column) => Math.max(3, ...[head, ...body].map((row) => row[column]?.length ?? 0)));
  const line = (cells: readonly string[]): string =>
    `| ${widths.map((width, column) => (cells[column] ?? "").padEnd(width)).join(" | ")} |`;
  return [head, widths.map((width) => "-".repeat(width)), ...body].map(line).join("\n");
}

/** Most frequent first. Each creature counts once for a name. */
function tally(specimens: readonly Specimen[], namesOf: (specimen: Specimen) => readonly string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const name of specimens.flatMap((specimen) => [...new Set(namesOf(specimen))]))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort(([a, first], [b, second]) => second - first || (a < b ? -1 : 1));
}

function byFrequency({ say }: Call, counts: readonly [string, number][]): string {
  const lines = [...new Set(counts.map(([, count]) => count))].map((count) => {
    const names = counts.filter(([, other]) => other === count).map(([name]) => `\`${name}\``);
    return `- **${count}:** ${names.join(", ")}`;
  });
  return lines.join("\n") || say(message("Coverage.none"));
}

function reportOn(call: Call, specimens: readonly Specimen[]): string {
  const text = (key: string, values?: Message["values"]): string => call.say(message(`Coverage.${key}`, values));
  const monsters = monstersOf(specimens);
  const named = (test: (specimen: Specimen) => boolean): string[] | string => {
    const names = monsters.filter(test).map(({ slug, edition }) => `${slug} (${edition})`);
    return names.length > 0 ? names : text("none");
  };
  const groups = [...EDITIONS.map((rules) => specimens.filter(({ edition }) => edition === rules)), specimens];
  const figures = Object.entries(ROWS).map(([row, count]) => [
    text(`row.${row}`),
    ...groups.map((group) => shareText(count(group))),
  ]);
  const unread = ({ reading }: Specimen): string[] => reading?.profile.unread.map(({ id }) => id) ?? [];
  const withheld = ({ reading }: Specimen): string[] =>
    reading?.items.flatMap((item) => (item.withheld ? item.id : [])) ?? [];
  const disagreements = tally(
    monsters,
    ({ reading }) => reading?.disagreements.map(({ what }) => what.key.replace(/.*\./, "")) ?? [],
  );
  const section = (key: string, ...blocks: string[]): string[] => [`## ${text(`${key}Heading`)}`, ...blocks];
  return [
    `# ${text("title")}`,
    text("intro"),
    table([["", ...EDITIONS, text("both")], ...figures]),
    ...section(
      "method",
      text("verdicts"),
      text("plans", {
        idle: named(({ plan }) => plan === "basic-only"),
        illegal: named(({ plan }) => plan === "illegal"),
      }),
      text("values"),
      text("oracle", {
        differing: named(({ oracle }) => oracle === false),
        unread: named((specimen) => multiattacksOf(specimen).some(({ verdict }) => verdict === "unread")),
      }),
    ),
    ...section("unread", text("unread"), byFrequency(call, tally(monsters, unread))),
    ...section("withheld", text("withheld"), byFrequency(call, tally(monsters, withheld))),
    ...section(
      "ignored",
      text("ignored"),
      byFrequency(
        call,
        tally(monsters, ({ reading }) => reading?.profile.ignored ?? []),
      ),
    ),
    ...section(
      "disagreements",
      text("disagreements"),
      table([
        [text("finding"), text("monsters")],
        ...disagreements.map(([kind, count]) => [text(`kind.${kind}`), String(count)]),
      ]),
    ),
    ...section(
      "heroes",
      text("heroes"),
      byFrequency(
        call,
        tally(
          specimens.filter(({ kind }) => kind === "hero"),
          unread,
        ),
      ),
    ),
    ...section("credit", text("credit51"), text("credit52"), text("creditData")),
  ].join("\n\n");
}

export const coverageCommand: Command = {
  name: "coverage",
  usage: "--actors DIR",
  summary: message("Coverage.summary"),
  options: {},
  run(call) {
    if (call.actorsFolder === undefined) throw new TacticianError(message("Coverage.needsActors"));
    const specimens = withPlans(takeCensus(call.actorsFolder));
    const figures = Object.fromEntries(Object.entries(ROWS).map(([row, count]) => [row, count(specimens)]));
    call.print(call.json ? JSON.stringify(figures) : reportOn(call, specimens));
  },
};
