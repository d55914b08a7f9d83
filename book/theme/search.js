// Search. The index is a script, loaded on first use, since a page opened from a folder may not
// fetch files. Each entry is one section: [address, page title, section title, text].

const MOST_RESULTS = 40;
const EXCERPT = { before: 50, length: 170 };
const SCORES = { title: 12, page: 3, phrase: 8, wholeTitle: 20, chapter: 4, mostRepeats: 6 };

// Zero unless the section holds every word.
function score([address, page, title, text], words) {
  const [inPage, inTitle, inText] = [page, title, text].map((field) => field.toLowerCase());
  let total = `${inTitle} ${inText}`.includes(words.join(" ")) ? SCORES.phrase : 0;
  if (inTitle === words.join(" ")) total += SCORES.wholeTitle;
  if (/^\d/.test(address)) total += SCORES.chapter;
  for (const word of words) {
    const points = Math.min(inText.split(word).length - 1, SCORES.mostRepeats) +
      (inTitle.includes(word) ? SCORES.title : 0);
    if (points === 0) return 0;
    total += points + (inPage.includes(word) ? SCORES.page : 0);
  }
  return total;
}

function excerpt(text, words) {
  const pattern = new RegExp(`(${words.map((word) => word.replace(/\W/g, "\\$&")).join("|")})`, "i");
  const start = text.lastIndexOf(" ", Math.max(0, text.search(pattern) - EXCERPT.before)) + 1;
  const end = start + EXCERPT.length;
  return `${start > 0 ? "… " : ""}${text.slice(start, end)}${end < text.length ? " …" : ""}`
    .split(pattern)
    .map((piece, index) => (index % 2 ? element("mark", {}, piece) : piece));
}

function showResults(dialog) {
  const words = dialog.querySelector("input").value.toLowerCase().split(/\s+/).filter(Boolean);
  const found = (words.length ? window.searchIndex ?? [] : [])
    .map((entry) => ({ entry, points: score(entry, words) }))
    .filter(({ points }) => points > 0)
    .sort((a, b) => b.points - a.points);
  dialog.querySelector("p").textContent = words.length
    ? `${found.length || "No"} section${found.length === 1 ? "" : "s"} found`
    : "Type a word, a function's name or a finding's code.";
  dialog.querySelector("ol").replaceChildren(
    ...found.slice(0, MOST_RESULTS).map(({ entry: [href, page, title, text] }) => {
      const heading = element("strong", {}, page === title ? page : `${page} › ${title}`);
      return element("li", {}, element("a", { href }, heading, ...excerpt(text, words)));
    }),
  );
}

function moveThroughResults(dialog, event) {
  const stops = [...dialog.querySelectorAll("input, a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops[stops.indexOf(document.activeElement) + step]?.focus();
  else if (event.key === "Enter" && event.target === stops[0]) stops[1]?.click();
  else return;
  event.preventDefault();
}

document.addEventListener("DOMContentLoaded", () => {
  const dialog = document.getElementById("Site-search");
  const index = element("script", { src: "search-index.js", onload: () => showResults(dialog) });
  const open = () => {
    if (!index.isConnected) document.head.append(index);
    dialog.showModal();
    dialog.querySelector("input").select();
  };
  document.getElementById("Site-open-search").addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || dialog.open || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    open();
  });
  dialog.addEventListener("input", () => showResults(dialog));
  dialog.addEventListener("keydown", (event) => moveThroughResults(dialog, event));
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog || event.target.closest("a")) dialog.close();
  });
});
