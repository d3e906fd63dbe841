"""The marks of a JSON or YAML document, and of Bacalhau's `job describe` as text.

ID            = j-81365acc-3f88-4f59-b373-6dcca7f0c99e     Execution e-05c22d3f History     Standard Output
"""

import pyparsing as pp

from grammars.listings.form import Form
from grammars.pieces import either

_INDENT = pp.Regex(r"[ \t]*")
_SLURM_KEYS = "jobs|nodes|meta|errors|warnings|last_update|last_backfill"
_BACALHAU_KEYS = "APIVersion|ClientID|Executions|History|Job|JobState|Metadata|State"

JSON_START = Form(_INDENT + pp.Regex(rf'\[? *\{{ *(?:"(?:{_SLURM_KEYS}|{_BACALHAU_KEYS}|ID)" *:.*)?'))
SLURM_JSON_HEAD = Form(pp.Regex(rf'\s*\{{\s*"(?:{_SLURM_KEYS})"\s*:\s*[\[{{]'))
SLURM_JSON_CLUE = Form(pp.Regex(r'"(?:derived_exit_code|allocation_nodes|array_job_id|alloc_cpus|[Ss]lurm)"\s*:'))
JSON_CLUSTER = Form(pp.Regex(r'"cluster"\s*:\s*"') + pp.Regex(r'[^"]+')("name") + '"')
JSON_GAP = Form(pp.Regex(r"[\s,:]*"))
YAML_START = Form(
    pp.Regex(r" {0,8}")
    + pp.Regex(r"APIVersion: *[Vv].*|ClientID: .*|(?:Executions|History|Job|JobState): *|ID: [0-9a-f-]{36}")
)
YAML_LINE = Form(pp.Regex(r"(?: |- |[A-Z][A-Za-z]*:(?: |$)).*|"))

DESCRIBE_START = Form(_INDENT + pp.Regex(r"ID += +") + pp.Regex(r"j-[0-9a-f-]{8,}|[0-9a-f-]{36}") + _INDENT)
DESCRIBE_FIELD = Form(pp.Regex(r"[A-Z][A-Za-z]*(?: Time)?")("key") + pp.Regex(r" += ?") + pp.Regex(r".*")("value"))
DESCRIBE_SECTION = Form(
    either(
        pp.Regex(r"Summary|Job History|Executions|Standard Output")("title"),
        "Execution " + pp.Regex(r"(?:e-)?[0-9a-f-]{8,}")("execution") + pp.Regex(r" History|:")("title"),
    )
)
DESCRIBE_COLUMN = Form(pp.Regex(r"[A-Z.]+(?: [A-Z]+)?"))
LOSING_BID = Form(pp.Regex(r"(?i:more executions than needed|bid (?:was )?(?:rejected|not accepted)|over-?subscri)"))
# What Bacalhau says of an execution that did nothing wrong itself.
ROUTINE_STATUS = Form(
    pp.Regex(r"(?i:(?:execution )?completed(?: successfully)?|running|accepted job|got results proposal.*)")
    | pp.Regex(r"Execution stopped due to job failure")
)
NO_NODE_LEFT = Form(pp.Regex(r"not (?:enough|matching) nodes to run job"))
BACALHAU_HEAD = Form(
    pp.Regex(r"\s*")
    + either(
        pp.Regex(r'\{\s*"Job"\s*:\s*\{\s*"(?:ID|APIVersion)"'),
        pp.Regex(r"Executions:\n +(?:Items|Executions):|APIVersion: V1|Job:\n +APIVersion"),
    )
)
JSON_LINE = Form(pp.Regex(r'[ \t]*(?:["\[\]{}0-9-].*|(?:true|false|null),?|)'))
BACALHAU_CLUE = Form(pp.Regex(r"(?:Shards|StateType|ComputeReference|JobID|Deal):"))
