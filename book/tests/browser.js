// Drives a headless Chromium over its debugging pipe, so that the site's test needs no packages.
"use strict";

const { spawn } = require("node:child_process");
const { EventEmitter, once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const FLAGS = [
  "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
  "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []), // Chromium refuses to start as root without it
];
const HEIGHT = 900;

class Browser extends EventEmitter {
  #profile = fs.mkdtempSync(path.join(os.tmpdir(), "fenceline-chromium-"));
  #child = spawn(process.env.CHROMIUM ?? "chromium", [...FLAGS, `--user-data-dir=${this.#profile}`],
    { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  #lastId = 0;
  #session;

  async start() {
    let pending = "";
    this.#child.stdio[4].setEncoding("utf8").on("data", (chunk) => {
      const messages = (pending + chunk).split("\0");
      pending = messages.pop();
      for (const message of messages.map((text) => JSON.parse(text)))
        this.emit(message.method ?? `reply ${message.id}`, message);
    });
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
    this.#session = (await this.send("Target.attachToTarget", { targetId, flatten: true })).sessionId;
    for (const domain of ["Page", "Runtime", "Network"]) await this.send(`${domain}.enable`);
  }

  async send(method, params = {}) {
    const id = ++this.#lastId;
    this.#child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId: this.#session })}\0`);
    const [{ result, error }] = await once(this, `reply ${id}`);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  resize(width, height = HEIGHT) {
    return this.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });
  }

  // Waits for the page that `action` leads to.
  follow(action) {
    return Promise.all([once(this, "Page.loadEventFired"), action()]);
  }

  open(url) {
    return this.follow(() => this.send("Page.navigate", { url }));
  }

  // Calls a function inside the page, and gives its result.
  async evaluate(inPage, ...values) {
    const { result, exceptionDetails } = await this.send("Runtime.evaluate",
      { expression: `(${inPage})(...${JSON.stringify(values)})`, awaitPromise: true, returnByValue: true });
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  async click(selector) {
    const { x, y } = await this.evaluate((wanted) => {
      const target = document.querySelector(wanted);
      target.scrollIntoView({ block: "center" });
      const box = target.getBoundingClientRect();
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }, selector);
    for (const type of ["mousePressed", "mouseReleased"])
      await this.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
  }

  async close() {
    this.#session = undefined;
    await Promise.all([once(this.#child, "exit"), this.send("Browser.close")]);
    fs.rmSync(this.#profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

module.exports = { Browser };
