"""Gathers what the database knows of a node or a daemon. The figures are those of the named questions."""

import re
from dataclasses import replace
from datetime import datetime
from difflib import get_close_matches
from itertools import groupby

from analyzer.config import KnownNodes, load_config
from analyzer.errors import SwhyError
from analyzer.operations import questions
from analyzer.printing import warn
from analyzer.store.engine import Connection
from analyzer.store.statements import fetch_rows, has_several_clusters, rows
from reports.explanation.follow_up import Origin
from reports.nodes.diagnosis import Diagnosis, Facts, diagnose_daemon, diagnose_node
from reports.nodes.troubles import Row, troubles

_Node = tuple[str, str | None]  # its name and cluster

_MOST_NODES = 8
_MOST_NAMES = 20


def explain_nodes(db: Connection, names: str, cluster: str | None = None) -> list[Diagnosis]:
    """`names` is one node or a host list. Logs give a node its short name, so a domain is dropped if need be."""
    found = _find(db, names, cluster) or _find(db, names.partition(".")[0], cluster)
    if not found:
        raise SwhyError(_unknown(names, [row["node"] for row in _find(db, None, cluster)], cluster))
    if len({row["node"] for row in found}) < len(found):
        clusters = ", ".join(sorted({str(row["cluster"]) for row in found}))
        raise SwhyError(f"several clusters have a node {names} ({clusters}); say which with --cluster")
    return _diagnosed(db, [(row["node"], row["cluster"]) for row in found])


def explain_without_jobs(db: Connection) -> list[Diagnosis]:
    """Every daemon and node that the stored logs show in trouble. Nodes that are still out come first."""
    lines = rows(db, "nodes/lines", node=None)
    by_daemon = sorted((line for line in lines if line["node"] is None), key=_daemon)
    daemons = [of_one for _, group in groupby(by_daemon, _daemon) if troubles(of_one := list(group))]
    alike = _with_same_story(db, lines)
    nodes = _diagnosed(db, [group[0] for group in alike])
    for diagnosis, (_, *others) in zip(nodes, alike, strict=False):
        if others:
            names = ", ".join(node for node, _ in others[:_MOST_NAMES]) + ", …" * (len(others) > _MOST_NAMES)
            diagnosis.notes.insert(0, f"The same is logged of {len(others):,} more: {names}.")
    # Beside a node's story, a daemon's stray errors are noise.
    telling = [each for each in daemons if not nodes or any(line["summary"] or line["is_fatal"] for line in each)]
    return [*map(diagnose_daemon, telling), *nodes]


def _with_same_story(db: Connection, lines: list[Row]) -> list[list[_Node]]:
    """The nodes in trouble, grouped where only names and numbers differ in what is said of them."""
    stories: dict[_Node, set[str]] = {}
    incidents = "select *, end_time is null as is_open from node_incidents order by not is_open, node"
    told = [(row, f"{row['reason']} {row['is_open']}") for row in fetch_rows(db.execute(incidents))]
    told += [(line, line["text"]) for line in lines if line["node"] and troubles([line])]
    for row, text in told:
        stories.setdefault((row["node"], row["cluster"]), set()).add(re.sub("[0-9]+", "", text))
    groups: dict[frozenset[str], list[_Node]] = {}
    for node, story in stories.items():
        groups.setdefault(frozenset(story), []).append(node)
    return list(groups.values())


def _daemon(line: Row) -> tuple[str, str]:
    return line["cluster"] or "", line["source"]


def _find(db: Connection, names: str | None, cluster: str | None) -> list[Row]:
    return [row for row in rows(db, "nodes/find", names=names) if cluster in (None, row["cluster"])]


def _unknown(name: str, known: list[str], cluster: str | None) -> str:
    where = f" of cluster {cluster}" if cluster else ""
    if not known:
        return f"nothing that was read names a node{where}; slurmctld.log, sacct's NodeList and `sinfo -R` do"
    near = get_close_matches(name.lower(), known)
    hint = f"did you mean {' or '.join(near)}?" if near else f"they run from {known[0]} to {known[-1]}"
    return f"there is no node {name}{where} among the {len(known):,} known; {hint}"


def _diagnosed(db: Connection, nodes: list[_Node]) -> list[Diagnosis]:
    if left := [node for node, _ in nodes[_MOST_NODES:]]:
        warn(f"showing {_MOST_NODES} of {len(nodes):,} nodes; `swhy node NAME` tells of the others, such as {left[0]}")
    found = [diagnose_node(_facts(db, node, cluster)) for node, cluster in nodes[:_MOST_NODES]]
    if not has_several_clusters(db):
        return found
    return [replace(each, advice=Origin(cluster=each.cluster).completed(each.advice)) for each in found]


def _facts(db: Connection, node: str, cluster: str | None) -> Facts:
    def of_cluster(found: list[Row]) -> list[Row]:
        return [row for row in found if row["cluster"] == cluster]

    def ask(question: str, latest: str) -> list[Row]:
        answer = fetch_rows(db.execute(questions.question_sql(question, questions.Filters(cluster=cluster, node=node))))
        return sorted(of_cluster(answer), key=lambda row: row[latest] or datetime.min, reverse=True)

    words = {(row["kind"], row["start_time"]): row for row in of_cluster(rows(db, "nodes/incident_words", node=node))}
    (work,) = rows(db, "nodes/work", node=node, cluster=cluster)
    incidents = ask("node-incidents", "start_time") if words else []
    mark = _mark(db, node)
    return Facts(
        node=node,
        cluster=cluster,
        work=work,
        lines=of_cluster(rows(db, "nodes/lines", node=node)),
        incidents=[incident | words[incident["kind"], incident["start_time"]] for incident in incidents],
        lost_runs=ask("refunds", "end_time") if work["failed_runs"] else [],
        suspicions=ask("suspect-nodes", "end_time") if work["failed_runs"] else [],
        outages=ask("bursts", "start_time") if work["failed_runs"] or incidents else [],
        known_until=mark.until if mark else None,
        known_note=mark.note if mark else None,
    )


def _mark(db: Connection, node: str) -> KnownNodes | None:
    has_node = "select 1 where list_contains(expand_hosts(?::varchar), ?)"
    marks = [mark for mark in load_config().known_nodes if db.execute(has_node, [mark.nodes, node]).fetchall()]
    return max(marks, key=lambda mark: mark.until, default=None)
