import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

/** Each layer may import only those before it. */
const LAYERS = [
  "dice",
  "board",
  "model",
  "rules",
  "wording",
  "migration",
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

/** They publish what happens, and never read what is on show. */
const DECIDERS = "src/foundry/{fight,turn,prompts,manual-play}/**";

function banLayers(layers, message) {
  return { regex: `^(\\.\\.?/)+(src/)?(engine/)?(${[...layers, "sandbox", "bench", "test"].join("|")})/`, message };
}

function banAbove(layer) {
  const above = LAYERS.slice(LAYERS.indexOf(layer) + 1);
  return banLayers(layer === "board" ? ["dice", ...above] : above, `${layer} may not import this layer.`);
}

function restrict(files, ...patterns) {
  return { files: [files], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

const importDirection = [
  restrict("src/engine/*.ts", banLayers(LAYERS, "Every layer uses this file, so it may import none.")),
  ...LAYERS.map((layer) => restrict(`src/${ENGINE.includes(layer) ? "engine/" : ""}${layer}/**`, banAbove(layer))),
  // The model names the unions of the mechanics, but only as types.
  restrict("src/engine/model/**", { ...banAbove("model"), allowTypeImports: true }),
  restrict(DECIDERS, banAbove("foundry"), { regex: "/display(\\.js)?$", message: "The view decides nothing." }),
];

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
  // The host's types are extended by merging into their namespaces.
  {
    files: ["src/foundry/host/**"],
    rules: { "@typescript-eslint/no-namespace": ["error", { allowDeclarations: true }] },
  },
  {
    files: ["src/{foundry,ui,dnd5e}/**", "src/main.ts"],
    ignores: ["src/foundry/host/**", "src/dnd5e/perform/{host,documents}.ts", "src/dnd5e/midi/host.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "TSAsExpression > TSAsExpression > TSUnknownKeyword.typeAnnotation",
          message: "Put the cast behind a typed function in the host's seam.",
        },
        {
          selector:
            "Identifier[name=/^(release|generation|isNewerVersion)$/].property, MemberExpression[property.name='version']:matches([object.name='game'], [object.property.name='system'])",
          message: "Tell the host's versions apart in its seam only.",
        },
      ],
    },
  },
  {
    files: ["src/engine/**"],
    rules: {
      "no-restricted-globals": ["error", { name: "Date", message: "The engine has no clock." }],
      "no-restricted-properties": ["error", { object: "Math", property: "random", message: "Take a seed." }],
    },
  },
);
