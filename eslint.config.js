import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

/** Each layer may import only those before it. */
const LAYERS = [
  "dice",
  "board",
  "rules",
  "scoring",
  "planning",
  "simulation",
  "dnd5e",
  "scenario",
  "foundry",
  "ui",
  "cli",
];
const ENGINE = LAYERS.slice(0, LAYERS.indexOf("dnd5e"));

const importDirection = LAYERS.map((layer, rank) => {
  const above = [...LAYERS.slice(rank + 1), "sandbox", "bench", "test"];
  const forbidden = layer === "board" ? ["dice", ...above] : above;
  const pattern = {
    regex: `^(\\.\\./)+(engine/)?(${forbidden.join("|")})/`,
    message: `${layer} may not import this layer.`,
  };
  return {
    files: [`src/${ENGINE.includes(layer) ? "engine/" : ""}${layer}/**`],
    rules: { "no-restricted-imports": ["error", { patterns: [pattern] }] },
  };
});

export default ts.config(
  { ignores: ["dist", "release", "test-results"] },
  js.configs.recommended,
  ts.configs.recommended,
  { files: ["**/*.js", "test/**"], languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.ts", "sandbox/**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error", eqeqeq: ["error", "smart"] },
  },
  importDirection,
  {
    files: ["src/engine/**"],
    rules: {
      "no-restricted-globals": ["error", { name: "Date", message: "The engine has no clock." }],
      "no-restricted-properties": ["error", { object: "Math", property: "random", message: "Take a seed." }],
    },
  },
);
