"use strict";
// One job's explanation. Text from logs only ever becomes text nodes.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.flat(2).filter(Boolean));
  return element;
}

const number = (value) => value.toLocaleString("en", { maximumFractionDigits: value >= 9.95 ? 0 : value >= 1 ? 1 : 2 });
const capital = (text) => text && text[0].toUpperCase() + text.slice(1);

function duration(seconds) {
  if (seconds < 90) return `${seconds} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${number(seconds / 3600)} h`;
}

function explainCommand(id, cluster) {
  if (data.explainOptions === null) return null;
  const quoted = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);
  const where = data.hasClusters && cluster ? ["--cluster", quoted(cluster)] : [];
  return make("code", "", ["swhy explain", quoted(id), ...where, data.explainOptions].join(" ").trim());
}

function explanation(row) {
  const cause = data.causes[row.cause];
  const told = data.explanations[row.place];
  // A cause's general advice is mostly about mending the job.
  const general = row.owner === "cluster" ? "The fault lay with the cluster. Resubmit it." : cause.advice;
  const block = (title, items, show) => (items?.length ? [make("h4", "", title), ...items.map(show)] : []);
  const paragraph = (text) => make("p", "", ...text.split("`").map((part, i) => (i % 2 ? make("code", "", part) : part)));
  const advice = ({ text, command }) => [paragraph(text), command && make("p", "", make("code", "", command))];
  const line = ({ time, place, text, isCause }) =>
    make("div", isCause ? "line root" : "line", make("time", "", time), make("span", "", place), make("samp", "", text));
  const facts = Object.entries({
    "Who can fix it": capital(row.owner),
    Confidence: row.confidence,
    "Exit code": row.exit,
    "Ran for": row.ran && duration(row.ran),
    Ended: endedText(row),
    Name: row.name,
    User: row.user,
    Nodes: row.nodes,
    Partition: row.partition,
    Account: row.account,
    Cluster: data.hasClusters && row.cluster,
  }).filter(([, value]) => value);
  const command = explainCommand(row.id, row.cluster);
  return make(
    "div",
    "explanation",
    make("p", "summary", row.summary ?? cause.meaning),
    make("dl", "facts", facts.map(([name, value]) => make("div", "", make("dt", "", name), make("dd", "", `${value}`)))),
    (told?.notes ?? []).map(paragraph),
    block("What to do", told ? told.advice : general && [{ text: general }], advice),
    block("Also found", told?.also, paragraph),
    block(told?.timeline?.some((entry) => entry.time) ? "Evidence, in order of time" : "Evidence", told?.timeline, line),
    command && make("p", "note", !told && "For its evidence: ", command),
  );
}

document.getElementById("only-job")?.append(explanation(allRows[0]));
