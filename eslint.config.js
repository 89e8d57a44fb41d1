import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(globalIgnores(["build/", "build-*/", "**/dist/"]), js.configs.recommended, {
  files: ["**/*.{ts,tsx}", "npm/test/*.js", "bench/*.mjs"],
  extends: [typescript.configs.strictTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    // tsc finds unknown names, and knows the globals of Node and of browsers.
    "no-undef": "off",
    // The runner awaits its own tests.
    "@typescript-eslint/no-floating-promises": [
      "error",
      { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: "test" }] },
    ],
  },
});
