// A virtual list holds only the rows in view. It shows itself by losing rows when it is scrolled, and is
// then gone through screen by screen. This runs in the world of page.js.

const maxPanes = 8;
const inert = document.implementation.createHTMLDocument(); // A copy in it runs no script and loads nothing.
let watched = []; // the boxes that scroll, each with a copy from before it did
let lists = [];

const textOf = (node) => node.textContent.trim();
const sizeOf = (nodes) => nodes.reduce((sum, node) => sum + textOf(node).length, 0);
const topOf = (box) => (box === pageBox() ? 0 : box.getBoundingClientRect().top);
const elementOf = (list) => list.path.reduce((parent, i) => parent?.children[i], list.box);

// areaOf also knows where the content is of an element that has no size of its own.
function areaOf(element) {
  const own = element.getBoundingClientRect();
  if (own.height > 0) return own;
  const range = document.createRange();
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}

// watchBoxes copies the boxes that scroll: the page, and the longest panes in it.
function watchBoxes() {
  const scrolls = (e) => e.clientHeight > 0 && e.scrollHeight > e.clientHeight + 1;
  let panes = [];
  walk(document, (node) => {
    const isPane = node.nodeType === Node.ELEMENT_NODE && node !== pageBox() && node.childElementCount > 0 && scrolls(node);
    if (isPane && /auto|scroll/.test(getComputedStyle(node).overflowY)) panes.push(node);
  });
  panes = panes.sort((a, b) => b.scrollHeight - a.scrollHeight).slice(0, maxPanes);
  watched = [...panes, pageBox()].filter((box) => box && scrolls(box)).map((box) => ({ box, top: box.scrollTop, before: inert.importNode(box, true) }));
  return true;
}

// jumpPanes takes the panes that have not been scrolled to their far end, and returns how many those are.
function jumpPanes() {
  const unmoved = watched.filter(({ box, top }) => box !== pageBox() && box.scrollTop === top);
  for (const { box, top } of unmoved) {
    box.scrollTo({ top: 2 * top > box.scrollHeight - box.clientHeight ? 0 : box.scrollHeight, behavior: "instant" });
  }
  return unmoved.length;
}

// listIn goes down from a box toward the text that it has lost, until that is spread over several children.
function listIn({ box, before }) {
  const path = [];
  for (let now = box; now; now = now.children[path.at(-1)]) {
    const shown = new Set([...now.children].map(textOf));
    const gone = [...before.children].filter((child) => textOf(child) !== "" && !shown.has(textOf(child)));
    if (gone.length === 0) return null;
    const most = gone.reduce((a, b) => (textOf(b).length > textOf(a).length ? b : a));
    if (sizeOf([most]) <= 0.6 * sizeOf(gone)) {
      const fillsBox = areaOf(now).height >= box.clientHeight / 2;
      return fillsBox ? { box, path, gone: gone.map(textOf), rows: [], inView: [] } : null;
    }
    path.push([...before.children].indexOf(most));
    before = most;
  }
  return null;
}

// findLists returns how many virtual lists there are, and takes each to its start.
function findLists() {
  const found = watched.map(listIn).filter(Boolean);
  lists = found.filter((list, i) => found.findIndex((other) => elementOf(other) === elementOf(list)) === i);
  lists.forEach((list) => list.box.scrollTo({ top: 0, behavior: "instant" }));
  return lists.length;
}

// readScreen copies the rows of a list that have come into view, and goes on by most of a screen. It reports
// whether there was more. Rows are told by their text, since a list may use one element for many of them.
async function readScreen(index) {
  const list = lists[index];
  const { box } = list;
  const top = topOf(box);
  const from = box.scrollTop;
  const overlap = list.inView.filter((row) => row.end > from).map((row) => row.text);
  list.inView = [];
  for (const element of elementOf(list)?.children ?? []) {
    const area = areaOf(element);
    const row = { text: element.textContent + element.querySelector("a")?.href, start: area.top - top + from, end: area.bottom - top + from };
    const isEmpty = textOf(element) === "" && !element.matches("a, :has(a)");
    if (isEmpty || row.end <= from || row.start >= from + box.clientHeight) continue;
    list.inView.push(row);
    const known = overlap.indexOf(row.text);
    if (known >= 0) overlap.splice(known, 1);
    else list.rows.push({ start: row.start, copy: inert.importNode(element, true) });
  }
  box.scrollBy({ top: 0.8 * box.clientHeight, behavior: "instant" });
  if (box.scrollTop <= from) return false;
  await drawn(list);
  return true;
}

// drawn waits until a list has a row near the foot of its box, or for as long as scroll handlers are put off.
// The last screen gets all that time, since none after it shows what it has missed.
async function drawn(list) {
  const { box } = list;
  const isLast = box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
  const foot = topOf(box) + box.clientHeight;
  const isAtFoot = (row) => textOf(row) !== "" && areaOf(row).top < foot && areaOf(row).bottom >= foot - 0.1 * box.clientHeight;
  const until = performance.now() + 300;
  do await nextFrame();
  while (performance.now() < until && (isLast || ![...(elementOf(list)?.children ?? [])].some(isAtFoot)));
}

// fillLists gives each list all its rows. What did not come back when it was scrolled to has changed for
// another reason, as a ticker does, and is left as it is.
function fillLists() {
  for (const list of lists) {
    const copies = list.rows.sort((a, b) => a.start - b.start).map((row) => row.copy);
    const texts = new Set(copies.map(textOf));
    if (2 * list.gone.filter((text) => texts.has(text)).length > list.gone.length) elementOf(list)?.replaceChildren(...copies);
  }
}
