// This runs in a world of its own, where the page's scripts cannot see or replace it.

// walk calls visit with each node under root, those in open shadow roots too.
function walk(root, visit) {
  const nodes = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    visit(nodes.currentNode);
    if (nodes.currentNode.shadowRoot) walk(nodes.currentNode.shadowRoot, visit);
  }
}

const unseen = new Set(["SCRIPT", "STYLE", "NOSCRIPT", "TITLE"]);

// look returns measures that change while the page is being written.
function look(selector) {
  let nodes = 0;
  let text = 0;
  walk(document, (node) => {
    nodes++;
    if (node.nodeType === Node.TEXT_NODE && !unseen.has(node.parentNode.nodeName)) text += node.data.trim().length;
  });
  return {
    nodes,
    text,
    loaded: document.readyState === "complete",
    matches: selector !== "" && document.querySelector(selector) !== null,
    url: location.href,
  };
}

const pageBox = () => document.scrollingElement ?? document.documentElement;
const nextFrame = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));

// scroll goes down by up to so many screens, and reports whether it moved. Each screen is shown for
// a moment, since that is when lazy content asks for itself.
async function scroll(screens) {
  const left = (box) => box.scrollHeight - box.clientHeight - box.scrollTop;
  let box = pageBox();
  if (box.scrollHeight <= box.clientHeight) {
    const isPane = (e) => e.clientWidth > innerWidth / 2 && left(e) > left(box) && /auto|scroll/.test(getComputedStyle(e).overflowY);
    walk(document, (node) => {
      if (node.nodeType === Node.ELEMENT_NODE && isPane(node)) box = node;
    });
  }
  const from = box.scrollTop;
  const step = Math.max(box.clientHeight, left(box) / screens);
  for (let i = 0; i < screens && left(box) > 1; i++) {
    box.scrollBy({ top: step, behavior: "instant" });
    await nextFrame();
  }
  return box.scrollTop > from;
}

// respellPlaces turns a link such as #/guide?id=setup into #setup, where that is a place on this
// very page. An application that has used up the fragment for its routes has no other way to say so.
function respellPlaces() {
  const route = location.hash.split("?")[0] || "#/";
  for (const link of document.querySelectorAll("a[href^='#']")) {
    const [path, query] = link.getAttribute("href").split("?");
    const values = [...new URLSearchParams(query).values()];
    const place = path === route && values.length === 1 && document.getElementById(values[0]);
    if (place && /^H[1-6]$/.test(place.nodeName)) link.setAttribute("href", "#" + values[0]);
  }
}

// markup returns the page as HTML that needs no script, or "" if that is longer than limit.
function markup(limit) {
  const root = document.documentElement;
  if (root === null) return "<!doctype html>";
  fillLists();
  root.querySelectorAll("noscript").forEach((e) => e.remove());
  respellPlaces();
  const shadowRoots = [];
  walk(document, (node) => node.shadowRoot && shadowRoots.push(node.shadowRoot));
  const content = root.getHTML?.({ shadowRoots }) ?? root.innerHTML;
  const start = root.cloneNode(false).outerHTML.replace(/<\/html>$/, "");

  // The page may have changed its address, and its links are relative to the new one.
  const base = document.createElement("base");
  base.href = document.baseURI.split("#")[0];
  const html = "<!doctype html>" + start + content.replace(/^\s*<head\b[^>]*>|^/, (head) => head + base.outerHTML) + "</html>";
  return html.length > limit ? "" : html.toWellFormed();
}

// forget clears what a tab keeps by itself from one page to the next.
function forget() {
  window.name = "";
  try {
    sessionStorage.clear();
  } catch {
    // A sandboxed page has none.
  }
  return true;
}
