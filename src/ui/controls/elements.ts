import type { SelectOption } from "../choices.js";

/** Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The host must not see our events: a click would select a tracker's row, and a change submit the HUD's form. */
export function shielded<Made extends HTMLElement>(made: Made): Made {
  for (const type of ["click", "dblclick", "change"]) made.addEventListener(type, (event) => event.stopPropagation());
  return made;
}

export function button(text: string, title: string, press: () => unknown): HTMLButtonElement {
  return element("button", { type: "button", title, onclick: () => void press() }, text);
}

export function selectField(
  text: string,
  choices: readonly SelectOption[],
  pick: (value: string) => unknown,
): HTMLElement {
  const options = choices.map(({ label, ...state }) => element("option", state, label));
  const select = element("select", { ariaLabel: text, onchange: () => void pick(select.value) }, ...options);
  return element("label", { className: "field" }, element("span", {}, text), select);
}

/** Which of the controls in a host's element the keyboard is on. */
const focusedIn = new WeakMap<HTMLElement, number>();

/** For controls that have just been made anew: gives the focus to the one whose forerunner had it from the keyboard. */
export function keepFocus(html: HTMLElement, selector: string): void {
  html.querySelectorAll<HTMLElement>(selector).forEach((control, index) => {
    control.onfocus = () => control.matches(":focus-visible") && focusedIn.set(html, index);
    control.onblur = () =>
      setTimeout(() => control.isConnected && focusedIn.get(html) === index && focusedIn.delete(html));
    if (focusedIn.get(html) === index) control.focus();
  });
}
