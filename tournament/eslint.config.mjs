import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["src/report/page.js"] },
  js.configs.recommended,
  { files: ["src/report/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
];
