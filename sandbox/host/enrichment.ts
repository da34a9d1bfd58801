/** What the host makes of a message's HTML before it shows it. */
import { escapeHTML } from "./globals.js";

const NAMED_REFERENCES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"' };
/** An inline roll, a link to a document or a rule, and a web address. */
const ENRICHED = /\[\[.*?\]\]|[@&]\w+\[[^\]]+\](?:\{[^}]*\})?|(?:https?:\/\/|www\.)[^\s<]+/gi;

function resolveReferences(html: string): string {
  return html.replace(/&(?:#(x[\da-f]+|\d+)|(\w+));/gi, (reference, code?: string, name?: string) =>
    code ? String.fromCodePoint(Number(code.replace(/^x/i, "0x"))) : (NAMED_REFERENCES[name!] ?? reference),
  );
}

/** It works on one text node at a time, after parsing, so a character reference hides nothing from it. */
export function enrich(html: string): string {
  return html.replace(/<[^>]*>|[^<]+/g, (node) => {
    if (node.startsWith("<")) return node;
    return resolveReferences(node).split(ENRICHED).map(escapeHTML).join('<a class="enriched">…</a>');
  });
}

/** What a reader sees of it. */
export function textOf(html: string): string {
  return resolveReferences(enrich(html).replace(/<[^>]*>/g, ""));
}
