// Uses the reports of corpus/plain as a reader would. Takes Chromium's path, and text that must stay text.
const assert = require("node:assert");
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const [executablePath, hostile] = process.argv.slice(2);

async function readOwnPage(page) {
  await page.goto(pathToFileURL("mutiny-report.html").href);
  await page.getByRole("link", { name: "purse.gd" }).click();
  await page.getByText(hostile).waitFor();
  assert.equal(await page.locator("img").count(), 0);
  assert.ok(await page.locator(".token.keyword").count(), "GDScript is highlighted");

  const marks = (status) => page.locator(`svg.mutant-dot.${status}`);
  assert.equal(await marks("Killed").count(), 0);
  await page.getByText("Killed (").click();
  await marks("Killed").first().waitFor();

  await marks("Survived").click();
  const explanation = page.locator("mte-drawer-mutant").getByText(/Gap: .+\s+Risk: .+\s+Start: .+/);
  const isInView = (text) => text.getBoundingClientRect().bottom <= innerHeight;
  await page.waitForFunction(isInView, await explanation.elementHandle());
  const [change, card] = await Promise.all(["tr.diff-new", "mte-drawer"].map((part) => page.locator(part).boundingBox()));
  assert.ok(change.y + change.height <= card.y, "the card does not cover the change");
}

async function readInStockViewer(page) {
  await page.setContent("<mutation-test-report-app></mutation-test-report-app>");
  await page.addScriptTag({ path: `${process.env.NODE_PATH}/mutation-testing-elements/dist/mutation-test-elements.js` });
  const report = JSON.parse(fs.readFileSync("mutiny-report.json", "utf8"));
  await page.locator("mutation-test-report-app").evaluate((app, report) => (app.report = report), report);
  await page.getByRole("link", { name: "purse.gd" }).waitFor();
}

(async () => {
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  try {
    for (const read of [readOwnPage, readInStockViewer]) {
      const page = await browser.newPage({ offline: true });
      const surprises = [];
      page.on("request", (request) => /^(file|data):/.test(request.url()) || surprises.push(request.url()));
      page.on("pageerror", (error) => surprises.push(error.message));
      page.on("dialog", (dialog) => surprises.push(dialog.message()));
      await read(page);
      assert.deepEqual(surprises, []);
    }
  } finally {
    await browser.close();
  }
})();
