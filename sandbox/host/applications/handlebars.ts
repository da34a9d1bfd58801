import type HandlebarsLibrary from "handlebars";
import type { Source } from "../source.js";
import type { ApplicationV2 } from "./application.js";
import { parseHtml } from "./element.js";

declare const Handlebars: typeof HandlebarsLibrary;

interface Part {
  readonly template: string;
  /** Selectors whose scroll position outlives a render. An empty one is the part itself. */
  readonly scrollable?: readonly string[];
}

const templates = new Map<string, Promise<HandlebarsLibrary.TemplateDelegate>>();

async function compile(path: string): Promise<HandlebarsLibrary.TemplateDelegate> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`The template ${path} could not be loaded.`);
  return Handlebars.compile(await response.text());
}

async function renderTemplate(path: string, context: unknown): Promise<string> {
  if (!templates.has(path)) templates.set(path, compile(path));
  return (await templates.get(path)!)(context, {
    allowProtoMethodsByDefault: true,
    allowProtoPropertiesByDefault: true,
  });
}

async function renderPart(name: string, { template }: Part, context: Source): Promise<Element> {
  const { children } = parseHtml(await renderTemplate(template, context));
  if (children.length !== 1) throw new Error(`Template part "${name}" must render a single HTML element.`);
  children[0]!.setAttribute("data-application-part", name);
  return children[0]!;
}

export function HandlebarsApplicationMixin(Base: typeof ApplicationV2): typeof ApplicationV2 {
  return class HandlebarsApplication extends Base {
    static PARTS: Record<string, Part> = {};

    get #parts(): [string, Part][] {
      return Object.entries((this.constructor as typeof HandlebarsApplication).PARTS);
    }

    override _renderHTML(context: Source): Promise<Element[]> {
      return Promise.all(this.#parts.map(([name, part]) => renderPart(name, part, context)));
    }

    override _replaceHTML(parts: Element[], content: Element): void {
      const focused = content.contains(document.activeElement) ? document.activeElement?.id : undefined;
      const scrollers = (): (Element | null | undefined)[] =>
        this.#parts.flatMap(([, { scrollable = [] }], index) =>
          scrollable.map((selector) =>
            selector ? content.children[index]?.querySelector(selector) : content.children[index],
          ),
        );
      const tops = scrollers().map((scroller) => scroller?.scrollTop ?? 0);
      super._replaceHTML(parts, content);
      scrollers().forEach((scroller, index) => scroller?.scrollTo({ top: tops[index] }));
      if (focused) document.getElementById(focused)?.focus();
    }
  };
}
