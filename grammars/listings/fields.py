"""The fields of a listing: how each command spells one, what it holds, and where it is stored.

To store another column, add a record here and a column to `facts.job_records` in a migration.
"""

from dataclasses import dataclass
from enum import Enum, auto


class Holds(Enum):
    """The kind of value in a cell, which decides how it is recognised and read."""

    TEXT = auto()
    JOB_ID = auto()
    SHORT_ID = auto()
    JOB_STATE = auto()
    WORD_STATE = auto()
    NODE_STATE = auto()
    HOSTS = auto()
    HOSTS_OR_REASON = auto()
    EXIT_STATUS = auto()
    USER = auto()
    TIME = auto()
    DURATION = auto()  # a plain number is seconds
    TIME_LIMIT = auto()  # a plain number is minutes
    COUNT = auto()
    SIZE = auto()  # a plain number is bytes
    MEMORY_REQUEST = auto()  # a plain number is mebibytes
    RESOURCES = auto()
    GPU_REQUEST = auto()


@dataclass(frozen=True)
class Field:
    """Spellings are set apart by spaces. `QOS%q` is the header QOS, which the format code %q asks for."""

    name: str
    holds: Holds = Holds.TEXT
    column: str | None = None  # in facts.job_records; a field without one only helps to work out others
    type: str = "varchar"  # of that column
    sacct: str = ""
    squeue: str = ""
    sinfo: str = ""
    sacctmgr: str = ""
    keys: str = ""  # in `scontrol show job` and jobcomp's log
    sacct_json: str = ""  # a path such as state.reason, where the value can be taken as it stands
    squeue_json: str = ""
    is_asked: bool = False  # --sacct asks for it, by its first spelling
    is_read: bool = True
    is_free_text: bool = False  # a person typed it, so it may hold any separator
    may_be_script: bool = False  # it may hold several lines of commands
    is_list: bool = False  # it may hold commas
    is_blank_on_steps: bool = False
    is_useless_when_cut: bool = False  # half of it would name something else


_MEASURES = ("diskread", "diskwrite", "pages", "rss", "vmsize")
_USAGES = [f"tresusage{way}{kind}" for way in ("in", "out") for kind in ("ave", "max", "min", "tot")]

# In the order in which --sacct asks for them. Free text comes last, where a bar in it does the least harm.
# fmt: off
_FIELDS = (
    Field("id", Holds.JOB_ID, "job_id", sacct="JobID", squeue="JobID%i%A JobArrayID", is_asked=True),
    Field("raw_id", Holds.JOB_ID, "raw", "bigint", sacct="JobIDRaw", keys="JobId", sacct_json="job_id",
          squeue_json="job_id", is_asked=True),
    Field("cluster", Holds.TEXT, "cluster", sacct="Cluster", squeue="Cluster", sacctmgr="Cluster", keys="Cluster",
          sacct_json="cluster", squeue_json="cluster", is_asked=True, is_useless_when_cut=True),
    Field("user", Holds.USER, "user_name", sacct="User", squeue="User%u UserName", sinfo="User%u", sacctmgr="User",
          keys="UserId", sacct_json="user", squeue_json="user_name", is_asked=True, is_blank_on_steps=True),
    Field("uid", Holds.COUNT, "uid", "bigint", sacct="UID", squeue="UID%U UserID", squeue_json="user_id",
          is_asked=True, is_blank_on_steps=True),
    Field("account", Holds.TEXT, "account", sacct="Account", squeue="Account%a", keys="Account",
          sacct_json="account", squeue_json="account", is_asked=True),
    Field("partition", Holds.TEXT, "partition", sacct="Partition", squeue="Partition%P", keys="Partition",
          sacct_json="partition", squeue_json="partition", is_asked=True, is_list=True, is_blank_on_steps=True),
    Field("qos", Holds.TEXT, "qos", sacct="QOS", squeue="QOS%q", keys="QOS", sacct_json="qos", squeue_json="qos",
          is_asked=True, is_blank_on_steps=True),
    Field("state", Holds.JOB_STATE, "state", sacct="State", squeue="ST%t State%T StateCompact", keys="JobState",
          is_asked=True),
    Field("exit", Holds.EXIT_STATUS, "exit_status", sacct="ExitCode", keys="ExitCode", is_asked=True),
    Field("derived_exit", Holds.EXIT_STATUS, "derived_exit_status", sacct="DerivedExitCode", keys="DerivedExitCode",
          is_asked=True),
    Field("reason", Holds.TEXT, "reason", sacct="Reason", squeue="Reason%r", sinfo="Reason%E", sacctmgr="Reason",
          keys="Reason", sacct_json="state.reason", is_asked=True, is_free_text=True),
    Field("dependency", Holds.TEXT, "dependency", squeue="Dependency%E", keys="Dependency", squeue_json="dependency",
          is_list=True),
    Field("submit", Holds.TIME, "submit_time", "timestamp", sacct="Submit", squeue="SubmitTime%V", keys="SubmitTime",
          is_asked=True),
    Field("start", Holds.TIME, "start_time", "timestamp", sacct="Start", squeue="StartTime%S", sinfo="TimeStamp%H",
          sacctmgr="Start TimeStart", keys="StartTime", is_asked=True),
    Field("end", Holds.TIME, "end_time", "timestamp", sacct="End", squeue="EndTime%e", sacctmgr="End TimeEnd",
          keys="EndTime", is_asked=True),
    Field("elapsed", Holds.DURATION, "elapsed_seconds", "bigint", sacct="Elapsed ElapsedRaw", squeue="Time%M TimeUsed",
          keys="RunTime", is_asked=True),
    Field("limit", Holds.TIME_LIMIT, "limit_seconds", "bigint", sacct="Timelimit TimelimitRaw", squeue="TimeLimit%l",
          keys="TimeLimit", is_asked=True, is_blank_on_steps=True),
    Field("cpu_time", Holds.DURATION, "cpu_seconds", "double", sacct="TotalCPU", is_asked=True),
    Field("nodes", Holds.HOSTS, "nodes", sacct="NodeList", squeue="NodeList%N", sinfo="NodeList%N HostNames%n",
          sacctmgr="NodeName", keys="NodeList", sacct_json="nodes", squeue_json="nodes", is_asked=True, is_list=True,
          is_useless_when_cut=True),
    Field("node_count", Holds.COUNT, "node_count", "integer", sacct="NNodes AllocNodes", squeue="Nodes%D NumNodes",
          keys="NumNodes NodeCnt", squeue_json="node_count", is_asked=True),
    Field("cpus", Holds.COUNT, "cpus", "integer", sacct="AllocCPUS NCPUS", squeue="CPUs%C NumCPUs",
          keys="NumCPUs ProcCnt", squeue_json="cpus", is_asked=True),
    Field("requested_cpus", Holds.COUNT, sacct="ReqCPUS", sacct_json="required.CPUs"),
    Field("resources", Holds.RESOURCES, sacct="AllocTRES", squeue="TresAlloc", keys="TRES Tres AllocTRES",
          squeue_json="tres_alloc_str", is_asked=True, is_list=True),
    Field("requested_resources", Holds.RESOURCES, sacct="ReqTRES", keys="ReqTRES", squeue_json="tres_req_str",
          is_asked=True, is_list=True),
    Field("gres", Holds.GPU_REQUEST, "gpus", "integer", sacct="AllocGRES ReqGRES", squeue="GRES%b TresPerNode",
          keys="Gres TresPerNode", is_list=True),
    Field("memory", Holds.MEMORY_REQUEST, "memory_bytes", "bigint", sacct="ReqMem", is_asked=True),
    Field("node_memory", Holds.MEMORY_REQUEST, squeue="MinMemory%m", keys="MinMemoryNode"),
    Field("max_rss", Holds.SIZE, "max_rss_bytes", "bigint", sacct="MaxRSS", is_asked=True),
    Field("failed_node", Holds.TEXT, "failed_node", sacct="FailedNode", keys="FailedNode", sacct_json="failed_node",
          squeue_json="failed_node", is_asked=True, is_useless_when_cut=True),
    Field("restarts", Holds.COUNT, "restarts", "integer", sacct="Restarts", squeue="RestartCnt", keys="Restarts",
          sacct_json="restart_cnt", squeue_json="restart_cnt", is_asked=True),
    Field("preempted_by", Holds.TEXT, "preempted_by", sacct="PreemptedBy", keys="PreemptedBy"),
    Field("sluid", Holds.TEXT, "sluid", sacct="SLUID", keys="SLUID", sacct_json="sluid", is_asked=True,
          is_useless_when_cut=True),
    Field("submit_line", Holds.TEXT, "submit_line", sacct="SubmitLine", keys="SubmitLine", sacct_json="submit_line",
          squeue_json="submit_line", is_asked=True, is_free_text=True, may_be_script=True, is_useless_when_cut=True),
    Field("stdout", Holds.TEXT, "stdout_path", sacct="StdOut", squeue="StdOut", keys="StdOut",
          squeue_json="standard_output", is_asked=True, is_free_text=True, is_useless_when_cut=True),
    Field("stderr", Holds.TEXT, "stderr_path", sacct="StdErr", squeue="StdErr", keys="StdErr",
          squeue_json="standard_error", is_asked=True, is_free_text=True, is_useless_when_cut=True),
    Field("work_dir", Holds.TEXT, "work_dir", sacct="WorkDir", squeue="WorkDir%Z", keys="WorkDir",
          sacct_json="working_directory", squeue_json="current_working_directory", is_asked=True, is_free_text=True,
          is_useless_when_cut=True),
    Field("name", Holds.TEXT, "job_name", sacct="JobName", squeue="Name%j", keys="JobName Name", sacct_json="name",
          squeue_json="name", is_asked=True, is_free_text=True),
    Field("nodes_or_reason", Holds.HOSTS_OR_REASON, squeue="NodeList(Reason)%R ReasonList", is_list=True),
    Field("node_state", Holds.NODE_STATE, sinfo="State%t%T", sacctmgr="State"),
    # For a scheduler that has listings of its own, and names their columns in its record.
    Field("short_id", Holds.SHORT_ID),
    Field("word_state", Holds.WORD_STATE),
    Field("created", Holds.TIME),
    # Columns that are passed over. Knowing what they hold helps to place the cells of an irregular row.
    Field("other_time", Holds.TIME, is_read=False, sacct="eligible"),
    Field("other_duration", Holds.DURATION, is_read=False, squeue="timeleft%L",
          sacct="avecpu cputime cputimeraw mincpu planned plannedcpu reserved resvcpu suspended systemcpu usercpu"),
    Field("other_count", Holds.COUNT, is_read=False, sacct="associd gid ntasks priority reqnodes", sinfo="nodes"),
    Field("comment", is_read=False, is_free_text=True, may_be_script=True, squeue="command%o comment%k features",
          sacct="admincomment comment constraints container extra flags licenses stdin systemcomment"),
    Field("usage", Holds.RESOURCES, is_read=False, is_list=True,
          sacct=" ".join(usage + end for usage in _USAGES for end in ("", "node", "task"))),
    Field("other", is_read=False,
          sacct=" ".join(f"ave{measure} max{measure}node max{measure}task" for measure in _MEASURES)
          + " maxdiskread maxdiskwrite maxpages maxvmsize avecpufreq blockid consumedenergy consumedenergyraw dbindex"
          " group layout mcslabel mincpunode mincputask originalsluid plannedcpuraw preemptmode preemptqos qosraw"
          " qosreq reqcpufreq reqcpufreqgov reqcpufreqmax reqcpufreqmin reqreservation reservation reservationid"
          " resvcpuraw segmentsize wckey wckeyid",
          squeue="arrayjobid arraytaskid contiguous corespec corespersocket excnodes exechost group licenses mincpus"
          " mintmpdisk nice oversubscribe priority reqnodes reservation s:c:t schednodes socketspernode tasks"
          " threadspercore wckey",
          sinfo="activefeatures allocmem allocnodes avail availfeatures cores cpuload cpus cpus(a/i/o/t) defaulttime"
          " freemem gres gresused groups jobsize maxcpuspernode memory nodeaddr nodes(a/i) nodes(a/i/o/t) oversubs"
          " oversubscribe partition preemptmode priojobfactor priotier reservation root s:c:t sockets threads timelimit"
          " tmpdisk version weight",
          sacctmgr="clusternodes duration event eventraw stateraw tres"),
)
# fmt: on
FIELDS = {field.name: field for field in _FIELDS}
