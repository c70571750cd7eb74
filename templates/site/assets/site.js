// Comforts on top of pages that are complete without them: theme, search, previews and copying.
"use strict";

const root = document.documentElement;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

// Storage may be forbidden, as it is for some pages opened from disk.
function remembered(key, value) {
  try {
    return value === undefined ? localStorage.getItem(`kenzan-${key}`) : localStorage.setItem(`kenzan-${key}`, value);
  } catch {
    return null;
  }
}

root.classList.add("script");
if (remembered("theme")) root.dataset.theme = remembered("theme");

function setUpTheme() {
  document.getElementById("theme").onclick = () => {
    const dark = (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
    remembered("theme", (root.dataset.theme = dark ? "light" : "dark"));
  };
}

// A reader who folds one solution away finds the next one folded too.
function setUpFolding() {
  const solution = document.querySelector(".solution");
  if (solution) {
    if (remembered("folded") === "yes" && !location.hash) solution.open = false;
    solution.firstElementChild.addEventListener("click", () => remembered("folded", solution.open ? "yes" : "no"));
  }
}

// What scrolls must be within reach of the keyboard.
function setUpScrolling() {
  const observer = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      const overflows = target.classList.toggle("overflows", target.scrollWidth > target.clientWidth + 1);
      if (overflows) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  document.fonts.ready.then(() => all(".scrolls").forEach((element) => observer.observe(element)));
  const bar = document.querySelector(".side-bar");
  bar.scrollTop = (bar.querySelector("[aria-current]")?.offsetTop ?? 0) - bar.clientHeight / 2;
}

function latexOf(display) {
  const columns = display.dataset.columns;
  const rows = all(".row", display).map((row) => {
    const cells = all(":scope > span:not(.side)", row).map(
      (cell) => cell.querySelector("math")?.getAttribute("alttext") ?? cell.textContent,
    );
    const number = row.querySelector(".number")?.textContent;
    const tag = number ? (/^\([^()]*\)$/.test(number) ? ` \\tag{${number.slice(1, -1)}}` : ` \\tag*{${number}}`) : "";
    return (columns.startsWith("rc") ? `${cells[0]} & ${cells.slice(1).join(" ")}` : cells.join(" & ")).trim() + tag;
  });
  if (rows.length === 1 && columns.length === 1) return rows[0];
  const environment = columns.length === 1 ? "gather*" : "align*";
  return `\\begin{${environment}}\n${rows.join(" \\\\\n")}\n\\end{${environment}}`;
}

// The selection as text, in which each formula that it touches is its LaTeX, whole and once.
function copiedText(selection) {
  const range = selection.getRangeAt(0).cloneRange();
  const formulaAt = (node) => {
    const element = node instanceof Element ? node : node.parentElement;
    return element.closest(".display") ?? element.closest("math");
  };
  const [first, last] = [formulaAt(range.startContainer), formulaAt(range.endContainer)];
  if (first) range.setStartBefore(first);
  if (last) range.setEndAfter(last);
  const copy = make("div", {}, range.cloneContents());
  if (!copy.querySelector("math")) return null;
  all(".display", copy).forEach((display) => display.replaceWith(make("pre", {}, `$$\n${latexOf(display)}\n$$`)));
  all("math", copy).forEach((math) => math.replaceWith(`$${math.getAttribute("alttext")}$`));
  all(".formula", copy).forEach((formula) => formula.replaceWith(formula.textContent));
  document.body.append(copy); // `innerText` needs layout to know where lines end.
  const text = copy.innerText;
  copy.remove();
  return text.trim();
}

function setUpCopying() {
  document.addEventListener("copy", (event) => {
    const text = getSelection().isCollapsed ? null : copiedText(getSelection());
    if (text) {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    }
  });
  const { copy, copied } = document.body.dataset;
  for (const display of navigator.clipboard ? all(".display") : []) {
    const button = make("button", { className: "copy", ariaLabel: copy });
    button.onclick = async () => {
      await navigator.clipboard.writeText(latexOf(display));
      button.ariaLabel = copied;
      setTimeout(() => (button.ariaLabel = copy), 1500);
    };
    display.append(button);
  }
}

function previewOf(id) {
  const template = all("template[data-preview]").find((candidate) => candidate.dataset.preview === id);
  if (template) return template.content.cloneNode(true);
  const row = document.getElementById(id);
  const display = row?.closest(".display")?.cloneNode(true);
  if (display) {
    all(".marks, .copy", display).forEach((control) => control.remove());
    all("[id]", display).forEach((element) => element.removeAttribute("id"));
  }
  return display;
}

function setUpPreviews() {
  let shown, timer;
  const hide = () => shown?.remove();
  const later = (action, delay) => {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  };
  function show(link) {
    hide();
    const content = previewOf(link.dataset.ref);
    if (!content) return;
    shown = make("div", { className: "preview", role: "tooltip" }, content);
    shown.onpointerenter = () => clearTimeout(timer);
    shown.onpointerleave = () => later(hide, 200);
    document.querySelector("main").append(shown);
    const box = link.getBoundingClientRect();
    const above = box.bottom + shown.offsetHeight > innerHeight && box.top > shown.offsetHeight + 60;
    shown.style.top = `${scrollY + (above ? box.top - shown.offsetHeight - 6 : box.bottom + 6)}px`;
    shown.style.left = `${Math.max(8, Math.min(box.left - 40, root.clientWidth - shown.offsetWidth - 8))}px`;
  }
  for (const link of all("a[data-ref]")) {
    link.onpointerenter = link.onfocus = () => later(() => show(link), 120);
    link.onpointerleave = link.onblur = link.onclick = () => later(hide, 200);
  }
  document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
}

// Matching is by substring, so Japanese needs no word breaks; full-width digits match plain ones.
const folded = (text) => text.normalize("NFKC").toLowerCase();

function results(query, pages) {
  const terms = folded(query).replace(/(演習|式)(?:問題)?\s*(?=[\d(])/, (_, word) => (word === "式" ? "" : "演習 ")).split(/\s+/).filter(Boolean);
  const number = terms.at(-1)?.replace(/^\((.*)\)$/, "$1");
  const found = [];
  for (const { address, title, text, equations, foldedTitle, foldedText } of terms.length ? pages : []) {
    const equation = equations.find(([printed]) => printed.split(", ").includes(`(${number})`));
    const asEquation = terms.length === 1 || /^eq/.test(terms[0]);
    if (equation && asEquation) {
      const score = number === terms.at(-1) && terms.length === 1 ? 50 : 200;
      found.push({ score, address: `${address}#${equation[1]}`, title: equation[0], excerpt: [title] });
    } else if (terms.every((term) => foldedTitle.includes(term) || foldedText.includes(term))) {
      const titleWords = foldedTitle.split(/\s+/);
      const score = terms.reduce((sum, term) => sum + 60 * titleWords.includes(term) + 10 * foldedTitle.includes(term), 0);
      found.push({ score, address, title, excerpt: excerpt(text, foldedText, terms) });
    }
  }
  return found.sort((a, b) => b.score - a.score).slice(0, 30);
}

function excerpt(text, foldedText, terms) {
  const term = terms.find((candidate) => foldedText.includes(candidate));
  const shown = text.length === foldedText.length ? text : foldedText;
  if (!term) return [shown.slice(0, 90)];
  const at = foldedText.indexOf(term);
  const end = at + term.length;
  return [(at > 35 ? "…" : "") + shown.slice(Math.max(0, at - 35), at), make("mark", {}, shown.slice(at, end)), `${shown.slice(end, end + 70)}…`];
}

function setUpSearch() {
  const dialog = document.getElementById("search");
  const [input, list] = dialog.children;
  const { home, nothing } = document.body.dataset;
  let pages, script;
  function update() {
    if (!pages) return;
    const items = results(input.value, pages).map((found) =>
      make("li", {}, make("a", { href: home + found.address }, make("b", {}, found.title), ...found.excerpt)),
    );
    list.replaceChildren(...(items.length || !input.value.trim() ? items : [make("li", { className: "nothing" }, nothing)]));
  }
  function loaded() {
    pages = window.kenzanIndex.map(([address, title, text, equations]) => (
      { address, title, text, equations, foldedTitle: folded(title), foldedText: folded(text) }
    ));
    update();
  }
  function open() {
    script ??= document.head.appendChild(make("script", { src: `${home}search-index.js`, onload: loaded }));
    dialog.showModal();
    input.select();
  }
  document.getElementById("open-search").onclick = open;
  input.oninput = update;
  dialog.onclick = (event) => (event.target === dialog || event.target.closest("a")) && dialog.close();
  dialog.onkeydown = (event) => {
    if (event.isComposing) return; // These keys belong to the input method for now.
    const stops = [input, ...all("a", list)];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(document.activeElement) + step]?.focus();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else return;
    event.preventDefault();
  };
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !dialog.open) {
      event.preventDefault();
      open();
    }
  });
}

document.addEventListener("DOMContentLoaded", () => {
  if (document.querySelector(".bar")) {
    [setUpTheme, setUpFolding, setUpScrolling, setUpCopying, setUpPreviews, setUpSearch].forEach((setUp) => setUp());
  }
});
