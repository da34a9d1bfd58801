import { defineConfig } from "vitest/config";
import tests, { project } from "../vitest.config.js";

/** The benchmark borrows the browser tests' set-up, which needs their runner. It asserts no timing. */
export default defineConfig({
  test: {
    ...tests.test,
    projects: [project({ include: ["bench/browser.ts"], testTimeout: 600_000 })],
    disableConsoleIntercept: true,
  },
});
