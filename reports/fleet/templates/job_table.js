"use strict";
// The table of jobs. The address after # holds its search, its filters and its open jobs.
(() => {
  const PAGE_ROWS = 15;
  const LABELS = { not: "cause is not", besides: "not in outage", to: "before", mem: "--mem", time: "--time" };
  const WITH_NO_VALUE = { outage: "in no outage", suspect: "not lost to a suspect node" };
  const [section, table, search, filters, matches, more] = ["failed-jobs", "jobs", "search", "filters", "matches", "more"].map(
    (id) => document.getElementById(id),
  );
  const isOneUser = allRows.every((row) => row.user === allRows[0].user);
  const hours = (value) => value > 0 && (value < 0.005 ? "<0.01" : number(value));
  const columns = [
    ["name", "Name", isOneUser ? "name" : "name wide-only", (row) => row.name],
    ["user", "User", isOneUser ? "name wide-only" : "name", (row) => row.user],
    ["cause", "Cause", "", causeOf],
    ["ended", "Ended", "word wide-only", endedText],
    ["cpu", "CPU-hours", "number wide-only", (row) => hours(row.cpu)],
    ["gpu", "GPU-hours", "number wide-only", (row) => hours(row.gpu)],
  ].filter(([key]) => allRows.some((row) => row[key]));
  let address, found, shown;

  const counted = ({ rows, noun, count = rows.length }) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
  const keyOf = (row) => row.id + (row.attempt ? `/${row.attempt}` : "");
  const isOpen = (row) => address.getAll("job").includes(keyOf(row));
  const remember = () => history.replaceState(null, "", `#${address}`.replace(/%3A|%2C/g, decodeURIComponent));

  function causeOf(row) {
    const swatch = make("i", "swatch");
    swatch.style.background = data.causes[row.cause].colour;
    const doubt = row.isHidden && !row.isJob ? "hidden" : row.confidence !== "certain" && row.confidence;
    return [swatch, data.causes[row.cause].label, doubt && make("small", "", ` ${doubt}`)];
  }

  function addRow(row) {
    const opener = make("button", "opener", row.id, row.attempt && make("small", "", ` run ${row.attempt}`));
    const line = make("tr", "job", make("td", "name", opener), columns.map(([, , style, show]) => make("td", style, show(row))));
    const setOpen = (open) => {
      if (opener.getAttribute("aria-expanded") === "true") line.nextElementSibling.remove();
      opener.setAttribute("aria-expanded", open);
      if (!open) return;
      const cell = make("td", "", explanation(row));
      cell.colSpan = [...line.cells].filter((other) => other.offsetWidth).length;
      line.after(make("tr", "opened", cell));
    };
    line.addEventListener("click", () => {
      setOpen(opener.getAttribute("aria-expanded") !== "true");
      address.delete("job", keyOf(row));
      if (opener.getAttribute("aria-expanded") === "true") address.append("job", keyOf(row));
      remember();
    });
    table.tBodies[0].append(line);
    setOpen(isOpen(row));
    return opener;
  }

  function showMore(count) {
    const openers = found.rows.slice(shown, shown + count).map(addRow);
    shown += openers.length;
    more.hidden = shown === found.rows.length;
    matches.replaceChildren(...status().filter(Boolean));
    return openers;
  }

  function status() {
    const { rows, missingId } = found;
    const lost = ["cpu", "gpu"].map((unit) => [unit, rows.reduce((sum, row) => sum + row[unit], 0)]).filter(([, sum]) => sum >= 1);
    const isShort = rows.some((row) => row.isRun && row.cpu === null && row.ran !== 0);
    const cost = lost.map(([unit, sum]) => `${isShort ? "at least " : ""}${number(sum)} ${unit.toUpperCase()}-hours`).join(" and ");
    const all = counted(found) + (data.isWhole ? "" : " on this page");
    const tally = [shown < rows.length ? `${number(shown)} of ${all}, ${data.order}` : all, cost].filter(Boolean).join(" · ");
    if (!missingId) return [rows.length ? tally : "No job on this page matches"];
    const command = !rows.length && explainCommand(missingId);
    return [`No job on this page has the id ${missingId}. `, rows.length && `In their text: ${tally}`, command && "Try ", command];
  }

  function chip(key, value) {
    const causes = () => value.split(",").map((cause) => data.causes[cause]?.label ?? cause).join(", ");
    const time = () => value.replace("T00:00:00", "").replace("T", " ");
    const text = { cause: causes, not: causes, from: time, to: time }[key]?.() ?? value;
    const filter = text ? `${LABELS[key] ?? key} ${text}` : (WITH_NO_VALUE[key] ?? `${key} unknown`);
    const label = key === "show" ? capital(`${KINDS[value].noun}s`) : filter;
    const button = make("button", "chip", label, make("i", "", "×"));
    button.setAttribute("aria-label", `Remove the filter: ${label}`);
    button.addEventListener("click", () => {
      address.delete(key);
      remember();
      draw();
      search.focus();
    });
    return button;
  }

  function draw() {
    found = choose(address);
    // Open jobs come first, so that a link shows its job at once.
    const opened = new Set(address.has("job") ? found.rows.filter(isOpen) : []);
    if (opened.size) found.rows = [...opened, ...found.rows.filter((row) => !opened.has(row))];
    const isFilter = ([key, value]) => Object.hasOwn(FILTERS, key) || (key === "show" && value !== "jobs" && Object.hasOwn(KINDS, value));
    filters.replaceChildren(...(found.isById ? [] : [...address].filter(isFilter).map((entry) => chip(...entry))));
    shown = 0;
    table.tBodies[0].replaceChildren();
    showMore(Math.max(PAGE_ROWS, opened.size));
  }

  function follow() {
    // Such as #nodes, which names a part of the page.
    address = new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
    search.value = address.get("q") ?? "";
    draw();
    if (!address.size) return;
    section.scrollIntoView();
    section.querySelector("h2").focus({ preventScroll: true });
  }

  search.addEventListener("input", () => {
    address.delete("job");
    search.value ? address.set("q", search.value) : address.delete("q");
    remember();
    draw();
  });
  more.addEventListener("click", () => showMore(4 * PAGE_ROWS)[0].focus());
  addEventListener("hashchange", follow);
  // A link to the address that the page already has would do nothing.
  addEventListener("click", ({ target }) => target.closest?.("a")?.href === location.href && follow());
  addEventListener("chartsdrawn", () => address.size && section.scrollIntoView());

  for (const link of document.querySelectorAll("a.leads")) {
    const behind = choose(new URLSearchParams(link.hash.slice(1)));
    link.textContent = `Show ${counted(behind)} ${link.dataset.note}`.trim();
    link.hidden = !behind.rows.length;
  }
  const headings = columns.map(([, title, style]) => make("th", style.replace(/name|word/, ""), title));
  table.tHead.append(make("tr", "", make("th", "", "Job"), headings));
  follow();
  if (allRows.length === 1 && !address.size) table.querySelector(".job")?.click();
})();
