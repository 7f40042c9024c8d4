import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

const unchecked = readFileSync(".ci/unchecked-javascript.txt", "utf8").trim().split("\n");

export default [
  { ignores: [".venv*/", "dist/", ...unchecked] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**"], languageOptions: { globals: { ...globals.browser, ...globals.worker } } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
