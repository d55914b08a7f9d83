// The page's small comforts: light and dark, the contents on a phone, copy buttons and anchors.
// It runs before the body is drawn, so that a dark page never flashes white.
"use strict";

const THEME_KEY = "fenceline-theme";
const COPIED_MILLISECONDS = 1500;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A browser may forbid storage; the choice then lasts for one page.
function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

function setUpTheme() {
  const button = document.getElementById("Site-theme");
  const data = document.documentElement.dataset;
  const label = () => (button.textContent = data.theme === "dark" ? "Light" : "Dark");
  label();
  button.addEventListener("click", () => {
    data.theme = data.theme === "dark" ? "light" : "dark";
    withStorage((storage) => storage.setItem(THEME_KEY, data.theme));
    label();
  });
}

function setUpContents() {
  const button = document.getElementById("Site-menu");
  const contents = document.getElementById("Site-contents");
  const showCurrent = () => {
    const current = contents.querySelector("[aria-current]");
    if (current) contents.scrollTop = current.offsetTop - contents.clientHeight / 2;
  };
  showCurrent();
  button.addEventListener("click", () => {
    button.setAttribute("aria-expanded", document.body.classList.toggle("menu-open"));
    showCurrent();
  });
}

// From a transcript, only the command is worth having.
function addCopyButton(block) {
  const command = block.querySelector(".typed");
  const button = element("button", { type: "button" }, "Copy");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(command ? command.textContent.slice(2) : block.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(command ?? block);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), COPIED_MILLISECONDS);
  });
  const holder = element("div", { className: "copyable" });
  block.replaceWith(holder);
  holder.append(block, button);
}

function addAnchor(heading) {
  const properties = { className: "anchor", href: `#${heading.id}`, ariaLabel: "Link to this section" };
  heading.append(element("a", properties, "#"));
}

document.documentElement.dataset.theme =
  withStorage((storage) => storage.getItem(THEME_KEY)) ??
  (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

document.addEventListener("DOMContentLoaded", () => {
  setUpTheme();
  setUpContents();
  document.querySelectorAll("main pre").forEach(addCopyButton);
  document.querySelectorAll("main h2[id], main h3[id]").forEach(addAnchor);
});
