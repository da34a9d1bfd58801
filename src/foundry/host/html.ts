/** The module's build takes this for `dnd5e/read/grammar/html.ts`: a browser has a parser, and all the entities. */
import type { HtmlListener } from "../../dnd5e/read/grammar/html.js";

function visit({ childNodes }: Node, listener: HtmlListener): void {
  for (const node of childNodes) {
    if (node instanceof Text) listener.ontext(node.data);
    if (!(node instanceof Element)) continue;
    listener.onopentagname();
    visit(node, listener);
    listener.onclosetag(node.localName);
  }
}

/** Such a document runs no script and loads nothing. */
export function parseHtml(html: string, listener: HtmlListener): void {
  visit(new DOMParser().parseFromString(html, "text/html").body, listener);
}
