/** What a creature's texts call it and its items. */
import { valueAt } from "../fields.js";
import type { Context } from "../items/context.js";
import { baseIdentifier, type HostItem, isCachedSpell, type ItemLabel, labelOf } from "../items/host-item.js";
import { textOf } from "./enrichers.js";
import { RULE_WORDS } from "./lexicon.js";
import { type NamedItem, type Names, wordSet } from "./phrase.js";
import { type Sentence, stemsOf, tokenize } from "./tokens.js";

const MAX_NICKNAME_WORDS = 3;
/** Words that are never a name by themselves. */
const GRAMMAR =
  wordSet(`the a of and or in on to with it its that be have attack melee ranged weapon spell cantrip target creature
  form use cast move make head action humanoid ally 1 2 3 4`);
const OPENERS = wordSet("if when while");
/** What only a creature does. */
const VERBS =
  wordSet(`'s make can can't have doesn't use take move regain gain add cast exhale magically teleport target
  deal emit be fly hit fail moved conjure touch ignore know remain die`);
const THINGS = wordSet("area ground air cloud effect weapon armor attacker caster victim wearer rider wall web damage");

/** The subject with which a text begins, as "the hound" in the texts of a creature with a longer or another name. */
function nicknameIn(tokens: Sentence = []): string[] {
  const words = tokens.slice(0, MAX_NICKNAME_WORDS + 3).map(({ word }) => word);
  const from = OPENERS.has(words[0] ?? "") ? 2 : 1;
  const end = words.findIndex((word, index) => index > from && VERBS.has(word));
  const name = words[from - 1] === "the" && end > 0 ? words.slice(from, end) : [];
  return name.some((word) => THINGS.has(word) || RULE_WORDS.has(word) || GRAMMAR.has(word)) ? [] : name;
}

/** Whoever makes an attack or moves up to its speed is the creature too, whatever it is called there. */
function attackersIn(tokens: Sentence): string[] {
  return tokens.flatMap(({ word }, at) => {
    const words =
      word === "the"
        ? tokens
            .slice(at + 2, at + 5)
            .map((next) => next.word)
            .join(" ")
        : "";
    return /^(?:can make (?:1|another)|moved \d|add \d|conjure|exhale|move the target)/.test(words)
      ? nicknameIn(tokens.slice(at))
      : [];
  });
}

function named(item: ItemLabel): NamedItem {
  const plain = item.name.replace(/\(.*/, "").replace(/[’‘]/g, "'");
  const name = tokenize(plain).flatMap((tokens) => tokens.map(({ word }) => word));
  const whole = [name, stemsOf(baseIdentifier(item))];
  // "The breath" stands for Fire Breath, and "tail" for Tail Stinger, if nothing has that very name.
  const parts = item.type === "spell" || name.length < 2 ? [] : [name.slice(-1), name.slice(0, 1), name.slice(-2)];
  const lastPart = (path: string): string => String(valueAt(item.live, path)).split(".").at(-1) ?? "";
  return {
    id: item.id,
    spellings: [...whole, ...parts].map((stems) => (stems.every((word) => GRAMMAR.has(word)) ? ["#none"] : stems)),
    aliases: [item.id, lastPart("_stats.compendiumSource"), lastPart("flags.dnd5e.cachedFor")],
  };
}

/** A legendary action is often called like the action that it names. */
function isNameable({ activities }: HostItem): boolean {
  return activities.length === 0 || activities.some(({ activation }) => activation.type !== "legendary");
}

function orNothing<Value>(read: () => Value[]): Value[] {
  try {
    return read();
  } catch {
    // The item is reported when its own turn comes.
    return [];
  }
}

const known = new WeakMap<Context, Names>();

export function namesOf(context: Context): Names {
  const { actor, block, items } = context;
  const find = (): Names => {
    const nicknames = items
      .filter(({ type }) => type === "feat" || type === "weapon")
      .flatMap((item) =>
        orNothing(() =>
          textOf(item, actor.live).sentences.flatMap((tokens, index) => [
            ...(index === 0 && item.type === "feat" ? nicknameIn(tokens) : []),
            ...attackersIn(tokens),
          ]),
        ),
      );
    const called = [...stemsOf(`monster swarm ${block.name} ${block.name.replaceAll("-", "")}`), ...nicknames];
    const kind = ["beast", "plant", "undead"].includes(block.creatureType) ? [] : [block.creatureType];
    const spells = actor.items.flatMap((live) =>
      valueAt(live, "type") === "spell" ? orNothing(() => [labelOf(live)].filter(isCachedSpell)) : [],
    );
    return {
      self: new Set([...called, ...kind].filter((word) => /\d/.test(word) || (!GRAMMAR.has(word) && word !== ""))),
      items: [...items.filter(isNameable), ...spells].map(named),
    };
  };
  const names = known.get(context) ?? find();
  known.set(context, names);
  return names;
}
