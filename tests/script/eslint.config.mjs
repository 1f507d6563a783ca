// Lints the engine's prelude, and Pi's extension. It imports nothing, so that `npx eslint` can run it with no install.
const errors = `
  array-callback-return constructor-super getter-return no-cond-assign no-const-assign no-constant-binary-expression
  no-constant-condition no-dupe-args no-dupe-else-if no-dupe-keys no-duplicate-case no-empty no-fallthrough
  no-func-assign no-global-assign no-import-assign no-loss-of-precision no-redeclare no-self-assign no-self-compare
  no-shadow no-sparse-arrays no-undef no-unexpected-multiline no-unreachable no-unsafe-finally no-unsafe-negation
  no-unsafe-optional-chaining no-unused-vars no-useless-escape no-var prefer-const use-isnan valid-typeof`;

export default [
  {
    languageOptions: { ecmaVersion: 2024, sourceType: "module", globals: { InternalError: "readonly" } },
    rules: {
      ...Object.fromEntries(errors.trim().split(/\s+/).map((rule) => [rule, "error"])),
      eqeqeq: ["error", "always", { null: "ignore" }],
    },
  },
  { files: ["**/providers/**"], languageOptions: { globals: { process: "readonly" } } },
  {
    files: ["**/prelude/**"],
    rules: {
      // An await in the prelude would lose the context: only scripts are rewritten.
      "no-restricted-syntax": ["error", "AwaitExpression", "ForOfStatement[await=true]"],
    },
  },
];
