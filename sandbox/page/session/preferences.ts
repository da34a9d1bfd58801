export const THEMES = ["dark", "light"] as const;

const DEFAULTS = { language: "en", theme: "dark" };

export function preference(name: keyof typeof DEFAULTS): string {
  return localStorage.getItem(`sandbox.${name}`) ?? DEFAULTS[name];
}

export function setPreference(name: keyof typeof DEFAULTS, value: string): void {
  localStorage.setItem(`sandbox.${name}`, value);
}

export function applyTheme(): void {
  for (const theme of THEMES) document.body.classList.toggle(`theme-${theme}`, theme === preference("theme"));
}
