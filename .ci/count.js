// Usage: node .ci/count.js REPORT [FAILED_STEP...]. A step that fails without a failed test counts as one failure.
import { existsSync, readFileSync } from "node:fs";

const [report, ...failedSteps] = process.argv.slice(2);
const files = existsSync(report) ? JSON.parse(readFileSync(report, "utf8")).testResults : [];
const statuses = files.flatMap(({ status, assertionResults }) => {
  const tests = assertionResults.map((test) => test.status);
  // A file can fail with no failed test in it, for instance when it does not load.
  return status === "failed" && !tests.includes("failed") ? [...tests, "failed"] : tests;
});
const count = (wanted) => statuses.filter((status) => status === wanted).length;

const passed = count("passed");
const skipped = statuses.length - passed - count("failed");
const failed = count("failed") + failedSteps.filter((step) => step !== "tests" || count("failed") === 0).length;
if (failedSteps.length > 0) console.log(`Failed steps: ${failedSteps.join(", ")}`);
console.log(`${passed} passed, ${failed} failed, ${skipped} skipped`);
process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
