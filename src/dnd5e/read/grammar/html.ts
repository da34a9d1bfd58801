/** HTML as a run of events. The module's build takes `foundry/host/html.ts` in its place. */
import { Parser } from "htmlparser2";

export interface HtmlListener {
  ontext(text: string): void;
  onopentagname(): void;
  onclosetag(name: string): void;
}

export function parseHtml(html: string, listener: HtmlListener): void {
  new Parser(listener).end(html);
}
