type Child = Node | string | false | null | undefined;

/** `selector` is a tag with classes, such as `li.combatant.active`. Strings among the children stay text. */
export function element(
  selector: string,
  attributes: Record<string, string | boolean | undefined | ((event: Event) => unknown)> = {},
  ...children: Child[]
): HTMLElement {
  const [tag = "div", ...classes] = selector.split(".");
  const created = document.createElement(tag);
  if (classes.length > 0) created.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") created.addEventListener(name.replace(/^on/, ""), value);
    else if (typeof value === "string" || value) created.setAttribute(name, value === true ? "" : value);
  }
  created.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return created;
}

/** For what the host, too, treats as HTML. Whoever writes it must escape names. */
export function parseHtml(html: string): DocumentFragment {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}
