"use strict";
// The page's jobs, and which of them an address chooses. links.py writes such addresses.
const data = JSON.parse(document.getElementById("job-data").textContent);
const allRows = Array.from({ length: data.rows }, (_, place) => ({ place }));
for (const [name, { values, places }] of Object.entries(data.columns)) {
  for (const row of allRows) row[name] = values[places ? places[row.place] : row.place];
}

const KINDS = {
  jobs: { noun: "failed job", has: (row) => row.isJob },
  runs: { noun: "failed run", has: (row) => row.isRun },
  hit: { noun: "affected job", has: (row) => row.isJob || row.isRun },
  hidden: { noun: "completed job", has: (row) => row.isHidden },
  stuck: { noun: "waiting job", has: (row) => row.outlook },
};
const seconds = (time) => Date.parse(`${time}Z`) / 1000;
const equal = (column) => (value) => (row) => (row[column] ?? "") === value;
const causeIn = (list) => (row) => `,${list},`.includes(`,${row.cause},`);
// Each takes the value in the address, and gives a test for rows.
const FILTERS = {
  cause: causeIn,
  not: (list) => (row) => !causeIn(list)(row),
  besides: (outages) => (row) => !`,${outages},`.includes(`,${row.outage},`),
  node: runsOn,
  from: (time) => ((start) => (row) => row.ended !== null && row.ended >= start)(seconds(time)),
  to: (time) => ((end) => (row) => row.ended !== null && row.ended < end)(seconds(time)),
  ...Object.fromEntries(
    ["owner", "user", "account", "partition", "name", "cluster", "outage", "suspect", "outlook", "mem", "time"]
      .map((key) => [key, equal(key)]),
  ),
};

// Whether a host list such as "cn[01-04,09],gpu7" has the node. A range is not expanded, since it can be huge.
function hasNode(list, node) {
  const inRanges = (ranges, number) =>
    ranges.split(",").some((range) => {
      const [low, high = low] = range.split("-");
      return +number >= +low && +number <= +high && number === `${+number}`.padStart(low.length, "0");
    });
  const matches = ([text, ranges, ...rest], name) => {
    if (!name.startsWith(text)) return false;
    if (ranges === undefined) return name === text;
    const tail = name.slice(text.length);
    const digits = [...tail.match(/^\d*/)[0]];
    return digits.some((_, last) => inRanges(ranges, tail.slice(0, last + 1)) && matches(rest, tail.slice(last + 1)));
  };
  return (list.match(/(?:[^,[]|\[[^\]]*\])+/g) ?? []).some((term) => matches(term.split(/\[([^\]]*)\]/), node));
}

function runsOn(node) {
  const known = new Map([[null, false]]);
  return ({ nodes }) => known.get(nodes) ?? known.set(nodes, hasNode(nodes, node)).get(nodes);
}

// The id in 123_4, 123.batch, JobId=123_4(127), slurm-123.out or logs/train-123.err.
function idIn(term) {
  const id = term.match(/^(?:(?:job|step)id=|slurm-)?(\d+(?:[_+]\d+)?)(?:\(\d+\))?(?:\.\w+)?[.:]?$/);
  return (id ?? term.match(/(?<![a-z\d])(\d+(?:_\d+)?)\.(?:out|err|log)$/))?.[1];
}

// The rows of each id. A job's own id or its array's comes before a raw id, as in `swhy explain`.
let idIndex;
function withId(term) {
  if (!idIndex) {
    idIndex = new Map();
    for (const row of allRows) {
      for (const id of [row.id.toLowerCase(), row.id.match(/^\d+(?=[_+])/)?.[0], row.raw && `raw ${row.raw}`]) {
        if (id) (idIndex.get(id) ?? idIndex.set(id, []).get(id)).push(row);
      }
    }
  }
  return idIndex.get(term) ?? idIndex.get(idIn(term)) ?? idIndex.get(`raw ${idIn(term)}`) ?? [];
}

// Of a job's rows, those of the kind that is asked for; else its own; else its runs.
function bestOfEach(rows, kind) {
  const rank = (row) => (kind.has(row) ? 0 : row.attempt ? 2 : 1);
  const best = new Map();
  for (const row of rows) best.set(row.id, Math.min(rank(row), best.get(row.id) ?? 2));
  return rows.filter((row) => rank(row) === best.get(row.id));
}

const endedText = (row) => (row.ended === null ? "" : new Date(row.ended * 1000).toISOString().slice(0, 16).replace("T", " "));

function hasText(term) {
  const texts = (value) => (value && typeof value === "object" ? Object.values(value).map(texts).join("\n") : `${value ?? ""}`);
  const haystack = (row) =>
    (row.text ??= [
      ...[row.id, row.name, row.user, row.account, row.partition, row.nodes, row.summary, endedText(row)],
      ...[row.cause, data.causes[row.cause].label, texts({ ...data.explanations[row.place], advice: null })],
    ].join("\n").toLowerCase());
  // A number must stand whole, or 1403_1 would find 1403_10.
  const whole = /^\d[\d_]*$/.test(term) && new RegExp(`(?<!\\w)${term}(?!\\w)`);
  const onNode = runsOn(term);
  return (row) => (whole ? whole.test(haystack(row)) : haystack(row).includes(term) || (/\d/.test(term) && onNode(row)));
}

// `address` is a URLSearchParams. An exact id wins over every filter but the cluster's.
function choose(address) {
  const kind = Object.hasOwn(KINDS, address.get("show")) ? KINDS[address.get("show")] : KINDS.jobs;
  const terms = (address.get("q") ?? "").toLowerCase().split(/[\s,]+/).filter(Boolean);
  const inCluster = address.has("cluster") ? FILTERS.cluster(address.get("cluster")) : Boolean;
  const ids = terms.filter((term) => term !== "job");
  const named = ids.length === 1 || ids.every(idIn) ? [...new Set(ids.flatMap(withId))].filter(inCluster) : [];
  if (named.length) {
    const rows = bestOfEach(named, kind);
    if (rows.every(kind.has)) return { rows, noun: kind.noun, isById: true };
    return { rows, noun: "job", count: new Set(rows.map((row) => `${row.cluster} ${row.id}`)).size, isById: true };
  }
  const given = [...address].filter(([key]) => Object.hasOwn(FILTERS, key));
  const tests = [kind.has, ...given.map(([key, value]) => FILTERS[key](value)), ...terms.map(hasText)];
  const missingId = ids.length === 1 ? idIn(ids[0]) : undefined;
  const rows = allRows.filter((row) => tests.every((test) => test(row)));
  return { ...(kind === KINDS.hit ? byRun(rows) : { rows }), noun: kind.noun, missingId };
}

// A job is shown by its failed runs if it has any, so that no hours count twice.
function byRun(rows) {
  const jobOf = (row) => `${row.cluster} ${row.id}`;
  const withRuns = new Set(rows.filter((row) => row.isRun).map(jobOf));
  return { rows: rows.filter((row) => row.isRun || !withRuns.has(jobOf(row))), count: new Set(rows.map(jobOf)).size };
}
