"""Each command's column names, and the field that each one fills.

A name is compared in lower case, without spaces or underscores. The fields `other`, `comment` and `usage` are not
kept; they say what a cell may hold, which helps to place the cells of an irregular row.
"""

from grammars.listings import times, values


def _columns(**names_by_field: str) -> dict[str, str]:
    """In the order of the alphabet, in which sacct completes a shortened name."""
    return dict(sorted((name, field) for field, names in names_by_field.items() for name in names.split()))


_MEASURES = ("diskread", "diskwrite", "pages", "rss", "vmsize")
_USAGES = [f"tresusage{way}{kind}" for way in ("in", "out") for kind in ("ave", "max", "min", "tot")]

SACCT = _columns(
    id="jobid",
    raw_id="jobidraw",
    name="jobname",
    user="user",
    uid="uid",
    account="account",
    partition="partition",
    qos="qos",
    cluster="cluster",
    state="state",
    exit="exitcode",
    derived_exit="derivedexitcode",
    reason="reason",
    submit="submit",
    start="start",
    end="end",
    elapsed="elapsed elapsedraw",
    limit="timelimit timelimitraw",
    cpu_time="totalcpu",
    nodes="nodelist",
    node_count="nnodes allocnodes",
    cpus="alloccpus ncpus",
    requested_cpus="reqcpus",
    resources="alloctres",
    requested_resources="reqtres",
    gres="allocgres reqgres",
    memory="reqmem",
    max_rss="maxrss",
    work_dir="workdir",
    stdout="stdout",
    stderr="stderr",
    failed_node="failednode",
    restarts="restarts",
    preempted_by="preemptedby",
    other_time="eligible",
    other_duration="avecpu cputime cputimeraw mincpu planned plannedcpu reserved resvcpu suspended systemcpu usercpu",
    other_count="associd gid ntasks priority reqnodes",
    comment="admincomment comment constraints container extra flags licenses stdin submitline systemcomment",
    usage=" ".join(usage + end for usage in _USAGES for end in ("", "node", "task")),
    other=" ".join(f"ave{measure} max{measure}node max{measure}task" for measure in _MEASURES)
    + " maxdiskread maxdiskwrite maxpages maxvmsize avecpufreq blockid consumedenergy consumedenergyraw dbindex group"
    " layout mcslabel mincpunode mincputask originalsluid plannedcpuraw preemptmode preemptqos qosraw qosreq"
    " reqcpufreq reqcpufreqgov reqcpufreqmax reqcpufreqmin reqreservation reservation reservationid resvcpuraw"
    " segmentsize sluid wckey wckeyid",
)
SQUEUE = _columns(
    id="jobid jobarrayid",
    name="name",
    user="user username",
    uid="uid userid",
    account="account",
    partition="partition",
    qos="qos",
    cluster="cluster",
    state="st state statecompact",
    reason="reason",
    nodes="nodelist",
    nodes_or_reason="nodelist(reason) reasonlist",
    dependency="dependency",
    submit="submittime",
    start="starttime",
    end="endtime",
    elapsed="time timeused",
    limit="timelimit",
    node_count="nodes numnodes",
    cpus="cpus numcpus",
    resources="tresalloc",
    gres="gres trespernode",
    node_memory="minmemory",
    work_dir="workdir",
    stdout="stdout",
    stderr="stderr",
    restarts="restartcnt",
    other_duration="timeleft",
    comment="command comment features",
    other="arrayjobid arraytaskid contiguous corespec corespersocket excnodes exechost group licenses mincpus"
    " mintmpdisk nice oversubscribe priority reqnodes reservation s:c:t schednodes socketspernode tasks"
    " threadspercore wckey",
)
SINFO = _columns(
    nodes="nodelist hostnames",
    node_state="state",
    reason="reason",
    user="user",
    start="timestamp",
    other_count="nodes",
    other="activefeatures allocmem allocnodes avail availfeatures cores cpuload cpus cpus(a/i/o/t) defaulttime freemem"
    " gres gresused groups jobsize maxcpuspernode memory nodeaddr nodes(a/i) nodes(a/i/o/t) oversubs oversubscribe"
    " partition preemptmode priojobfactor priotier reservation root s:c:t sockets threads timelimit tmpdisk version"
    " weight",
)
SACCTMGR = _columns(
    cluster="cluster",
    nodes="nodename",
    node_state="state",
    reason="reason",
    user="user",
    start="start timestart",
    end="end timeend",
    other="clusternodes duration event eventraw stateraw tres",
)
BACALHAU = _columns(
    short_id="id", name="name", comment="job published", word_state="state", created="created", other="type verified"
)
COLUMNS = {"sacct": SACCT, "squeue": SQUEUE, "sinfo": SINFO, "sacctmgr": SACCTMGR, "bacalhau": BACALHAU}

SQUEUE_CODES = {
    "i": "jobid",
    "A": "jobid",
    "j": "name",
    "u": "user",
    "U": "uid",
    "a": "account",
    "P": "partition",
    "q": "qos",
    "t": "st",
    "T": "state",
    "r": "reason",
    "N": "nodelist",
    "R": "nodelist(reason)",
    "E": "dependency",
    "V": "submittime",
    "S": "starttime",
    "e": "endtime",
    "M": "time",
    "l": "timelimit",
    "L": "timeleft",
    "D": "nodes",
    "C": "cpus",
    "b": "gres",
    "m": "minmemory",
    "Z": "workdir",
    "o": "command",
    "k": "comment",
}
SINFO_CODES = {
    "N": "nodelist",
    "n": "hostnames",
    "t": "state",
    "T": "state",
    "E": "reason",
    "u": "user",
    "H": "timestamp",
}

SACCT_DEFAULT = ("JobID", "JobName", "Partition", "Account", "AllocCPUS", "State", "ExitCode")
SACCT_DEFAULT_RULER = " ".join("-" * width for width in (12, 10, 10, 10, 10, 10, 8))
SACCT_BRIEF = ("JobID", "State", "ExitCode")
SACCT_COMPLETION = ("JobID", "UID", "JobName", "Partition", "NNodes", "NodeList", "State", "End")
SACCT_COMPLETION_LONG = (*SACCT_COMPLETION[:-1], "Start", "End", "Timelimit")
SPUR_SACCT_DEFAULT = ("JobID", "JobName", "User", "Account", "Partition", "State", "Elapsed", "NNodes", "ExitCode")
SQUEUE_DEFAULT = ("JOBID", "PARTITION", "NAME", "USER", "ST", "TIME", "NODES", "NODELIST(REASON)")
SQUEUE_LONG = (*SQUEUE_DEFAULT[:4], "STATE", "TIME", "TIME_LIMIT", *SQUEUE_DEFAULT[6:])
SINFO_REASONS = ("REASON", "USER", "TIMESTAMP", "NODELIST")

# What a field's cell holds when it is not blank. A field that is missing here may hold any text.
SHAPES = {
    "id": values.JOB_ID,
    "raw_id": values.JOB_ID,
    "short_id": values.SHORT_ID,
    "state": values.JOB_STATE,
    "node_state": values.NODE_STATE,
    "word_state": values.WORD_STATE,
    "nodes": values.HOST_LIST,
    "nodes_or_reason": values.HOSTS_OR_REASON,
    **dict.fromkeys(("exit", "derived_exit"), values.EXIT_STATUS),
    **dict.fromkeys(("submit", "start", "end", "created", "other_time"), times.TIME),
    **dict.fromkeys(("elapsed", "limit", "cpu_time", "other_duration"), values.DURATION),
    **dict.fromkeys(("uid", "node_count", "cpus", "requested_cpus", "restarts", "other_count"), values.COUNT),
    **dict.fromkeys(("memory", "node_memory", "max_rss"), values.SIZE),
    **dict.fromkeys(("resources", "requested_resources", "usage"), values.RESOURCES),
}
# Fields that hold what a person typed, so any separator may be in them.
FREE_TEXT = ("name", "comment", "reason", "work_dir", "stdout", "stderr")
# Fields that can hold a comma.
LISTS = ("partition", "gres", "dependency", "nodes", "nodes_or_reason", "resources", "requested_resources", "usage")

# The keys of `scontrol show` and of jobcomp's log.
JOB_KEYS = {
    "JobId": "raw_id",
    "JobName": "name",
    "Name": "name",
    "UserId": "user",
    "Account": "account",
    "Partition": "partition",
    "QOS": "qos",
    "Cluster": "cluster",
    "JobState": "state",
    "Reason": "reason",
    "Dependency": "dependency",
    "ExitCode": "exit",
    "DerivedExitCode": "derived_exit",
    "SubmitTime": "submit",
    "StartTime": "start",
    "EndTime": "end",
    "RunTime": "elapsed",
    "TimeLimit": "limit",
    "NodeList": "nodes",
    "NumNodes": "node_count",
    "NodeCnt": "node_count",
    "NumCPUs": "cpus",
    "ProcCnt": "cpus",
    "TRES": "resources",
    "Tres": "resources",
    "AllocTRES": "resources",
    "ReqTRES": "requested_resources",
    "Gres": "gres",
    "TresPerNode": "gres",
    "MinMemoryNode": "node_memory",
    "WorkDir": "work_dir",
    "StdOut": "stdout",
    "StdErr": "stderr",
    "FailedNode": "failed_node",
    "Restarts": "restarts",
    "PreemptedBy": "preempted_by",
}
# Keys whose value is free text, with the keys that can come next on the same line.
KEYS_AFTER_TEXT = {
    "JobName": ("UserId", "HetJobIdSet", "PackJobIdSet"),
    "Name": ("JobState", "UserId"),
    "Command": ("WorkDir", "SubmitLine"),
    "SubmitLine": ("WorkDir",),
    "Comment": ("StdErr", "Power"),
}
