// Tests build/book/ in Chromium, opened from its folder as a reader would, at two widths.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { Browser } = require("./browser.js");

const SITE = "build/book";
const CHAPTER = "01-first-kernel.html";
const WIDTHS = { desktop: 1400, phone: 360 };
const LIMIT = { timeout: 300_000 };
const pages = fs.readdirSync(SITE).filter((name) => name.endsWith(".html"));
const address = (page) => pathToFileURL(`${SITE}/${page}`).href;
const browser = new Browser();
const faults = [];

const shown = (selector) =>
  browser.evaluate((wanted) => document.querySelector(wanted).checkVisibility(), selector);
const textOf = (selector) =>
  browser.evaluate((wanted) => document.querySelector(wanted).textContent, selector);

async function search(words) {
  await browser.click("#Site-open-search");
  await browser.send("Input.insertText", { text: words });
  return browser.evaluate(async () => {
    while (!window.searchIndex) await new Promise((resume) => setTimeout(resume, 20));
    await new Promise(requestAnimationFrame);
    return [...document.querySelectorAll("#Site-search a")].map((link) => link.href);
  });
}

before(async () => {
  await browser.start();
  browser.on("Runtime.exceptionThrown", ({ params }) => faults.push(params.exceptionDetails));
  browser.on("Network.loadingFailed", ({ params }) => params.canceled || faults.push(params));
  browser.on("Network.requestWillBeSent", ({ params: { request } }) => {
    if (!/^(file|data):/.test(request.url)) faults.push(request.url);
  });
});
after(() => browser.close());

for (const [name, width] of Object.entries(WIDTHS)) {
  test(`${name}: every page fits, and every link lands`, LIMIT, async () => {
    const places = new Set(fs.readdirSync(SITE).map(address)), links = new Set(), wide = [];
    await browser.resize(width);
    for (const page of pages) {
      await browser.open(address(page));
      const seen = await browser.evaluate(() => {
        document.querySelectorAll("details").forEach((fold) => (fold.open = true));
        return {
          overflows: document.documentElement.scrollWidth > document.documentElement.clientWidth,
          ids: [...document.querySelectorAll("[id]")].map((each) => encodeURI(each.id)),
          links: [...document.links].map((link) => link.href),
        };
      });
      if (seen.overflows) wide.push(page);
      seen.ids.forEach((id) => places.add(`${address(page)}#${id}`));
      seen.links.forEach((link) => link.startsWith("file:") && links.add(link));
    }
    assert.deepEqual(wide, []);
    assert.deepEqual([...links].filter((link) => !places.has(link)), []);
    assert.deepEqual(faults, []);
  });

  test(`${name}: search leads to the section`, LIMIT, async () => {
    await browser.resize(width);
    await browser.open(address("index.html"));
    assert.equal((await search("one WORK-ITEM for each element"))[0], `${address(CHAPTER)}#one-work-item-for-each-element`);
    await browser.follow(() => browser.click("#Site-search a"));
    assert.equal(await textOf("h1"), "Your first kernel");
    assert.deepEqual(await search("<img src=x> (["), []);
    assert.equal(await textOf("#Site-search p"), "No sections found");
  });

  test(`${name}: contents, next and previous`, LIMIT, async () => {
    await browser.resize(width);
    await browser.open(address("00-the-model.html"));
    assert.equal(await shown("#Site-contents"), name === "desktop");
    if (name === "phone") await browser.click("#Site-menu");
    await browser.follow(() => browser.click(`#Site-contents a[href="${CHAPTER}"]`));
    await browser.follow(() => browser.click("a[rel=prev]"));
    await browser.follow(() => browser.click("a[rel=next]"));
    assert.equal(await textOf("h1"), "Your first kernel");
  });
}

test("a hint is folded until it is asked for", LIMIT, async () => {
  await browser.open(address(CHAPTER));
  assert.equal(await shown(".hint p"), false);
  await browser.click(".hint summary");
  assert.equal(await shown(".hint p"), true);
});

test("dark mode reaches the figures, and is remembered", LIMIT, async () => {
  const ink = () => browser.evaluate(() => getComputedStyle(document.querySelector("text.soft")).fill);
  await browser.open(address("00-the-model.html"));
  const first = await ink();
  await browser.click("#Site-theme");
  const second = await ink();
  assert.notEqual(second, first);
  await browser.open(address(CHAPTER));
  assert.equal(await ink(), second);
});

test("a transcript's button copies its command alone", LIMIT, async () => {
  await browser.open(address(CHAPTER));
  await browser.evaluate(() => {
    navigator.clipboard.writeText = async (text) => (window.copied = text);
  });
  await browser.click(".terminal + button");
  assert.match(await browser.evaluate(() => window.copied), /^build\/fenceline check [^\n]*$/);
});
