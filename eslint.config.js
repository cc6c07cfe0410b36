// ESLint checks one thing, which Biome can't: that the page uses nothing that Safari 16.4 lacks.
// The language's own library is held to ES2023 by tsconfig.json.

import { createRequire } from "node:module";
import css from "@eslint/css";

const SAFARI = 16.4;
const FOLDERS = ["server/gamenight_server/web", "games/gamenight_games/*/board"];
/** ESLint knows no types, so these interfaces' members are told by their names alone. */
const EVERYDAY = /^(Document|Element|HTML\w*Element|Navigator|Node|Window|\w*Event|Response)$/;

const { api } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const message = `Safari ${SAFARI} doesn't have it.`;
const filesOf = (suffix) => FOLDERS.map((folder) => `${folder}/**/*.${suffix}`);

function isMissing({ __compat: facts }) {
  const [{ version_added: since, prefix, flags }] = [facts.support.safari].flat();
  return Boolean(prefix || flags) || !(Number.parseFloat(String(since).replace("≤", "")) <= SAFARI);
}

const members = Object.entries(api).flatMap(([owner, features]) =>
  Object.entries(features)
    .filter(([name]) => name !== "__compat")
    .map(([name, feature]) => ({ owner, name, missing: isMissing(feature) })),
);
const present = new Set(members.filter(({ missing }) => !missing).map(({ name }) => name));
const absent = members.filter(({ owner, missing }) => missing && !isMissing(api[owner]));
const globals = [
  ...Object.keys(api).filter((name) => isMissing(api[name])),
  ...absent.filter(({ owner }) => owner === "Window").map(({ name }) => name),
];
const statics = absent
  .filter(({ name }) => name.endsWith("_static"))
  .map(({ owner, name }) => ({ object: owner, property: name.replace("_static", ""), message }));
// A name of one word is too likely to be a field of the page's own.
const names = absent
  .filter(({ owner, name }) => EVERYDAY.test(owner) && /^[a-z]+[A-Z]/.test(name))
  .map(({ name }) => name)
  .filter((name) => !present.has(name));

export default [
  {
    files: filesOf("js"),
    languageOptions: { ecmaVersion: 2023 },
    rules: {
      "no-restricted-globals": [
        "error",
        ...[...new Set(globals)].map((name) => ({ name, message })),
      ],
      "no-restricted-properties": [
        "error",
        ...statics,
        ...[...new Set(names)].map((property) => ({ property, message })),
      ],
    },
  },
  {
    files: filesOf("css"),
    language: "css/css",
    languageOptions: { tolerant: true },
    plugins: { css },
    rules: {
      // All that was in every browser by 2022 is in Safari 16.2. The rest is allowed one by one.
      "css/use-baseline": [
        "error",
        {
          available: 2022,
          allowAtRules: ["container"],
          allowFunctions: ["color-mix"],
          allowSelectors: ["has", "nesting"], // the server unnests rules
          allowProperties: [
            ...["accent-color", "container-type", "outline", "overscroll-behavior"],
            "user-select", // beside -webkit-user-select
            "scrollbar-width", // does no harm where it is unknown
          ],
        },
      ],
      // The rule above doesn't look into a custom property's value.
      "no-restricted-syntax": [
        "error",
        { selector: "Raw[value=/light-dark\\(|\\(from |\\b(round|mod|rem|abs)\\(/]", message },
      ],
    },
  },
];
