export default { test: { setupFiles: "src/shared/test-browser.ts" } };
