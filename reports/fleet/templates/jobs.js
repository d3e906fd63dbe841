"use strict";
// The searchable table of failed jobs. Text from logs only ever becomes text nodes.
(() => {
  const PAGE_ROWS = 15;
  const { jobs, causes } = JSON.parse(document.getElementById("job-data").textContent);

  function make(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    element.append(...children.flat(2).filter(Boolean));
    return element;
  }

  function causeOf(job) {
    const swatch = make("i", "swatch");
    swatch.style.background = causes[job.cause].colour;
    return [swatch, causes[job.cause].label, job.doubt && make("small", "", ` ${job.doubt}`)];
  }

  function block(title, items, show) {
    return items?.length ? [make("h4", "", title), ...items.map(show)] : [];
  }

  function explanation(job) {
    const cause = causes[job.cause];
    const paragraph = (text) => make("p", "", ...text.split("`").map((part, i) => (i % 2 ? make("code", "", part) : part)));
    const advice = ({ text, command }) => [paragraph(text), command && make("p", "", make("code", "", command))];
    const line = ({ time, place, text, isCause }) =>
      make("div", isCause ? "line root" : "line", make("time", "", time), make("span", "", place), make("samp", "", text));
    const isTimed = job.timeline?.some((entry) => entry.time);
    return make(
      "div",
      "explanation",
      make("p", "summary", job.summary ?? cause.meaning),
      make("dl", "facts", (job.facts ?? []).map(([name, value]) => make("div", "", make("dt", "", name), make("dd", "", value)))),
      (job.notes ?? []).map(paragraph),
      block("What to do", job.advice ?? [{ text: cause.advice }], advice),
      block("Also found", job.also, paragraph),
      block(isTimed ? "Evidence, in order of time" : "Evidence", job.timeline, line),
      job.command && make("p", "note", make("code", "", job.command)),
    );
  }

  const alone = document.getElementById("only-job");
  if (alone) return alone.append(explanation(jobs[0]));

  const isOneUser = jobs.every((job) => job.user === jobs[0].user);
  const columns = [
    ["id", "Job", "name"],
    ["name", "Name", isOneUser ? "name" : "name wide-only"],
    ["user", "User", isOneUser ? "name wide-only" : "name"],
    ["cause", "Cause", ""],
    ["ended", "Ended", "word wide-only"],
    ["cpu", "CPU-hours", "number wide-only"],
    ["gpu", "GPU-hours", "number wide-only"],
  ].filter(([key]) => jobs.some((job) => job[key]));
  const [table, search, matches, more] = ["jobs", "search", "matches", "more"].map((id) => document.getElementById(id));
  const texts = (value) => (value && typeof value === "object" ? Object.values(value).map(texts).join("\n") : `${value ?? ""}`);
  const haystacks = jobs.map((job) => texts([{ ...job, advice: null }, causes[job.cause].label]).toLowerCase());
  let found = jobs;
  let shown = 0;

  function row(job) {
    const opener = make("button", "opener", job.id);
    opener.setAttribute("aria-expanded", false);
    const content = (key) => (key === "id" ? opener : key === "cause" ? causeOf(job) : job[key]);
    const line = make("tr", "job", columns.map(([key, , style]) => make("td", style, content(key))));
    line.addEventListener("click", () => {
      const isOpen = opener.getAttribute("aria-expanded") === "true";
      opener.setAttribute("aria-expanded", !isOpen);
      if (isOpen) return line.nextElementSibling.remove();
      const cell = make("td", "", explanation(job));
      cell.colSpan = [...line.cells].filter((other) => other.offsetWidth).length;
      line.after(make("tr", "opened", cell));
    });
    return line;
  }

  function showMore(count) {
    table.tBodies[0].append(...found.slice(shown, shown + count).map(row));
    shown = Math.min(found.length, shown + count);
    more.hidden = shown === found.length;
    const all = `${found.length.toLocaleString("en")} ${found === jobs ? "on this page" : "found"}`;
    matches.textContent = found.length ? `${shown} of ${all}, costliest first` : "No job on this page matches";
  }

  search.addEventListener("input", () => {
    const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    found = terms.length ? jobs.filter((_, i) => terms.every((term) => haystacks[i].includes(term))) : jobs;
    // A short id also occurs in other jobs' times and messages.
    const named = found.filter((job) => terms.includes(job.id.toLowerCase()));
    if (named.length) found = named;
    shown = 0;
    table.tBodies[0].replaceChildren();
    showMore(PAGE_ROWS);
  });
  more.addEventListener("click", () => showMore(4 * PAGE_ROWS));
  table.tHead.append(make("tr", "", columns.map(([, title, style]) => make("th", style.replace(/name|word/, ""), title))));
  showMore(PAGE_ROWS);
  if (jobs.length === 1) table.querySelector(".job").click();
})();
