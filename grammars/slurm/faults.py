"""Why a daemon does not start, or cannot reach the others. The particular rules come before the general ones."""

import pyparsing as pp

from grammars.meaning import Topic
from grammars.pieces import END, START, WORD, either
from grammars.rule import Rule

_NO_PLUGIN = either(
    "Couldn't find the specified plugin name for ", "cannot find " + WORD + " plugin for ", "Can't find plugin for "
)
_PLUGIN = pp.Regex(r"[a-z_]+/[a-z0-9_]+")("detail")


def _fault(name: str, expression: pp.ParserElement, examples: list[str], miss: str, summary: str, *advice: str) -> Rule:
    return Rule(name, expression, examples, [miss], topic=Topic.FAULT, summary=summary, advice=advice)


OF_NODE = [
    Rule(
        "controller_not_authenticated",
        either("REQUEST_NODE_REGISTRATION_STATUS", "REQUEST_BATCH_JOB_LAUNCH", "REQUEST_TERMINATE_JOB")
        + " has authentication error",
        ["auth_g_verify: REQUEST_TERMINATE_JOB has authentication error: Unspecified error"],
        ["REQUEST_PING has authentication error"],
    ),
    _fault(
        "cgroup_plugin_missing",
        _NO_PLUGIN + "cgroup/v2",
        ["cannot find cgroup plugin for cgroup/v2"],
        "cannot find cgroup plugin for cgroup/v1",
        "The node uses cgroup v2, and this build of Slurm has no cgroup/v2 plugin.",
        "Rebuild Slurm with the dbus development package and the kernel's BPF headers installed (dbus-devel and "
        "kernel-headers, or libdbus-1-dev), and check that cgroup_v2.so is in PluginDir.",
        "Or boot the node with systemd.unified_cgroup_hierarchy=0 and set CgroupPlugin=cgroup/v1 in cgroup.conf.",
    ),
    _fault(
        "cgroup_version_wrong",
        either(
            "cgroup namespace '" + pp.Regex(r"[a-z_]+") + "' not mounted",
            "unable to mount " + WORD + " cgroup namespace",
            "unable to create " + WORD + " cgroup namespace",
            "Hybrid mode is not supported",
        ),
        ["cgroup namespace 'freezer' not mounted. aborting", "Hybrid mode is not supported. Mounted cgroups are: 1:"],
        "cgroup namespace is fine",
        "The cgroups that the node has mounted are not those that Slurm's cgroup plugin needs.",
        "`stat -fc %T /sys/fs/cgroup` prints cgroup2fs on a cgroup v2 node. That needs Slurm 22.05 or later with "
        "CgroupPlugin=autodetect in cgroup.conf, and no v1 controller mounted beside it.",
        "For an older Slurm, boot the node with systemd.unified_cgroup_hierarchy=0.",
    ),
    _fault(
        "cgroup_scope_failed",
        either(
            "slurmstepd scope could not be set",
            "scope for slurmstepd could not be set",
            "Scope init timed out",
            "cannot connect to dbus system daemon",
            "Could not create scope directory",
            "Controller " + WORD + " is not enabled",
        ),
        ["systemd scope for slurmstepd could not be set.", "Controller cpuset is not enabled!"],
        "Controller is up",
        "slurmd could not set up its cgroup through systemd.",
        "Check that dbus runs and that slurmd's unit has Delegate=yes, then run `systemctl reset-failed` and start it.",
        "In a container without systemd, mount /sys/fs/cgroup writable and set IgnoreSystemd=yes in cgroup.conf.",
    ),
    _fault(
        "gres_device_missing",
        either("can't stat gres.conf file ", "Waiting for gres.conf file ") + pp.Regex(r"[^ :]+")("detail"),
        ["can't stat gres.conf file /dev/nvidia3: No such file or directory"],
        "Waiting for gres.conf",
        "gres.conf names the device {detail}, which the node does not have.",
        "Run `nvidia-smi` on the node. If it fails, repair the driver, which a new kernel may lack. If it makes the "
        "device appear, start nvidia-persistenced before slurmd. Else correct File= in gres.conf.",
    ),
    _fault(
        "gres_autodetect_unavailable",
        pp.Literal("configured to autodetect ") + WORD("detail") + " functionality, but",
        ["We were configured to autodetect nvml functionality, but we weren't able to find that lib"],
        "configured to autodetect nvml",
        "gres.conf has AutoDetect={detail}, but this build of Slurm cannot use that library.",
        "Rebuild Slurm where the GPU vendor's library and headers are installed, or drop AutoDetect and list the "
        "devices with File= in gres.conf.",
    ),
    _fault(
        "node_name_not_configured",
        pp.Literal("Unable to determine this slurmd's NodeName"),
        ["Unable to determine this slurmd's NodeName"],
        "Unable to determine the time",
        "No NodeName in slurm.conf matches this machine's host name.",
        "Make `hostname -s` agree with a NodeName or NodeHostname in slurm.conf, or start slurmd with -N and the name.",
    ),
    _fault(
        "controller_unreachable",
        START + "Unable to register: ",
        ["Unable to register: Unable to contact slurm controller (connect failure)"],
        "Unable to register",
        "slurmd could not register with the controller.",
        "Run `scontrol ping` on the node. Check that slurmctld runs, that SlurmctldHost resolves to its address, and "
        "that no firewall closes SlurmctldPort (6817) or SlurmdPort (6818).",
        "If the controller answers, its log says why it refused: most often the munge key, the clock or the release.",
    ),
]

OF_CONTROLLER = [
    Rule(
        "registration_not_authenticated",
        pp.Literal("MESSAGE_NODE_REGISTRATION_STATUS has authentication error"),
        ["slurm_unpack_received_msg: auth_g_verify: MESSAGE_NODE_REGISTRATION_STATUS has authentication error: None"],
        ["REQUEST_PING has authentication error"],
    ),
    _fault(
        "not_the_controller",
        pp.Literal("not a valid controller"),
        ["This host (head2/head2.example.org) not a valid controller"],
        "a valid controller",
        "This machine is not a SlurmctldHost of slurm.conf.",
        "Set SlurmctldHost to what `hostname -s` prints on the controller.",
    ),
    _fault(
        "state_unreadable",
        either("start with '-i' to ignore this", "Clean start required"),
        ["Can not recover job state, incompatible version, start with '-i' to ignore this. Warning: using -i will"],
        "start with '-c'",
        "The state in StateSaveLocation is damaged, or from a release or plugin that this slurmctld cannot read.",
        "Copy StateSaveLocation aside first. After an upgrade or downgrade, go back to the release that wrote it. "
        "After a full disk, free space and try the files that end in .old.",
        "`slurmctld -i` starts without what it cannot read, which loses those jobs.",
    ),
    _fault(
        "state_folder_unusable",
        either(
            "permissions on state save loc", "Unable to stat state save loc", "State save loc: ", "Can't save state"
        ),
        ["Incorrect permissions on state save loc: /var/spool/slurmctld", "Can't save state, create file /s/x error"],
        "Saving all slurm state",
        "slurmctld cannot write to StateSaveLocation.",
        "Check that the folder exists, belongs to SlurmUser, and has free space and inodes.",
    ),
    _fault(
        "accounting_unreachable",
        either(
            "slurmdbd must be up at slurmctld start time",
            "slurmdbd and/or database must be up",
            "You are running with a database but for some reason",
            "Sending PersistInit msg: ",
            "agent queue filling",
            "agent queue is full",
        ),
        ["slurmdbd must be up at slurmctld start time", "Sending PersistInit msg: Connection refused"],
        "slurmdbd is up",
        "slurmctld cannot reach slurmdbd.",
        "Start the database and slurmdbd, and read slurmdbd's log. `sacctmgr show cluster` on the controller tests "
        "AccountingStorageHost and its port (6819).",
    ),
]

OF_ACCOUNTING = [
    _fault(
        "database_login_refused",
        "mysql_real_connect failed: " + either("1044", "1045", "1130", "1698"),
        ["mysql_real_connect failed: 1045 Access denied for user 'slurm'@'localhost'"],
        "mysql_real_connect failed: 2002",
        "The database refused slurmdbd's login.",
        "Try StorageUser and StoragePass of slurmdbd.conf with the `mysql` client, and grant that user all rights on "
        "StorageLoc from this host. The password cannot hold a #.",
    ),
    _fault(
        "database_unreachable",
        either("mysql_real_connect failed: ", "The database must be up when starting"),
        ["mysql_real_connect failed: 2002 Can't connect to server on 'db1'"],
        "mysql_real_connect done",
        "slurmdbd cannot reach its database.",
        "Start MariaDB or MySQL, and check StorageHost and StoragePort in slurmdbd.conf.",
    ),
    _fault(
        "database_too_old",
        pp.Literal("Database schema is too old"),
        ["Database schema is too old for this version of Slurm to upgrade."],
        "Database schema is current",
        "The accounting database is too many releases behind this slurmdbd.",
        "Dump the database, then upgrade it in steps, running a slurmdbd at most two releases newer each time.",
    ),
    _fault(
        "accounting_config_exposed",
        either(
            "slurmdbd.conf file " + WORD + " should be 600", "slurmdbd.conf owned by ", "slurmdbd.conf not owned by"
        ),
        ["slurmdbd.conf file /etc/slurm/slurmdbd.conf should be 600 or 640 but is 644"],
        "slurmdbd.conf file read",
        "slurmdbd.conf has the wrong owner or mode.",
        "Give it to SlurmUser with `chown`, and `chmod 600` it: it holds the database's password.",
    ),
    _fault(
        "not_the_accounting_host",
        pp.Literal("This host not configured to run SlurmDBD"),
        ["This host not configured to run SlurmDBD ((db2 or db2.example.org) != db1 | (backup) (null))"],
        "This host runs SlurmDBD",
        "This machine is not the DbdHost of slurmdbd.conf.",
        "Set DbdHost to what `hostname -s` prints there.",
    ),
    Rule(
        "database_settings_low",
        pp.Literal("Database settings not recommended values"),
        ["Database settings not recommended values: innodb_buffer_pool_size"],
        ["Database settings read"],
        topic=Topic.MISMATCH,
        summary="Some of the database's settings are below what slurmdbd recommends. It runs all the same.",
        advice="Raise the settings that the line names in my.cnf, and restart the database.",
    ),
]

OF_ANY = [
    _fault(
        "clocks_differ",
        either("Munge decode failed: " + either("Expired", "Rewound"), "Check for out of sync clocks"),
        ["Munge decode failed: Rewound credential", "Check for out of sync clocks"],
        "Munge decode failed: Invalid credential",
        "Munge refused a message for its age: two machines' clocks differ by minutes, or the message was held up.",
        "Compare `date -u` on the controller and the nodes, and repair time synchronisation (`chronyc tracking`). "
        "If the clocks agree, look for a daemon or a network that stalled then.",
    ),
    _fault(
        "munge_not_running",
        either(
            "Munge " + either("encode", "decode") + " failed: " + either("Failed to ", "Socket ", "Unable to "),
            "If munged is up, restart with",
        ),
        ['Munge encode failed: Failed to access "/run/munge/munge.socket.2": No such file or directory'],
        "Munge decode failed: Invalid credential",
        "munged does not answer on this machine.",
        "Start it with `systemctl enable --now munge`, test it with `munge -n | unmunge`, and restart the daemon. "
        "If munged will not start, check the owner and mode of /etc/munge/munge.key.",
    ),
    _fault(
        "munge_keys_differ",
        pp.Literal("Munge decode failed: Invalid credential"),
        ["Munge decode failed: Invalid credential"],
        "Munge decode failed: Expired credential",
        "Munge could not verify a message: the two machines have different keys.",
        "Copy the controller's /etc/munge/munge.key to the other machine, and restart munged and then Slurm's daemon "
        "there. `munge -n | ssh NODE unmunge` tests it.",
    ),
    _fault(
        "slurm_user_wrong",
        either(
            "Invalid user for Slurm",
            "Running user ID does not match the SlurmUser",
            "You are running slurmd as something other than",
            "failed to look up SlurmUser",
            "Munge decode failed: Unauthorized credential",
        ),
        ["Invalid user for SlurmUser slurm, ignored", "Munge decode failed: Unauthorized credential for client UID=0"],
        "Invalid user id",
        "SlurmUser or SlurmdUser does not exist here, has another uid, or is not who runs the daemon.",
        "Check that `id slurm` gives the same uid on every machine, and that the unit file's User agrees with "
        "slurm.conf. slurmd normally runs as root.",
    ),
    _fault(
        "config_key_unknown",
        "Parsing error at unrecognized key: " + WORD("detail"),
        ["_parse_next_key: Parsing error at unrecognized key: SlurmctlHost"],
        "Parsing error",
        "A configuration file has the key {detail}, which this release of Slurm does not know.",
        "Correct or remove {detail}: it is misspelt, in the wrong file, or from another release.",
    ),
    _fault(
        "config_not_found",
        either(
            "Could not establish a configuration source",
            "DNS SRV lookup failed",
            "failed to fetch config",
            "s_p_parse_file: " + either("unable to stat", "cannot stat", "unable to read"),
            "No slurmdbd.conf file",
        ),
        ["resolve_ctls_from_dns_srv: DNS SRV lookup failed", "Could not establish a configuration source"],
        "configuration source is a file",
        "The daemon found no configuration that it could read.",
        "Put the file where this build looks for it, or set SLURM_CONF. Without local files, slurmd needs "
        "--conf-server, and the controller SlurmctldParameters=enable_configless.",
    ),
    _fault(
        "gres_config_invalid",
        either(
            "Invalid GRES record for ",
            "gres.conf for " + WORD + " some records",
            "gres.conf duplicate records",
            "fix your gres.conf",
            "Invalid GRES data for ",
        ),
        ["Invalid GRES record for gpu, count does not match File value"],
        "gres.conf was read",
        "gres.conf contradicts itself or the node.",
        "Correct the record that the line names: Count must equal the devices in File=, and Cores= must exist on the "
        "node. `slurmd -G` tests it without starting the daemon.",
    ),
    _fault(
        "config_invalid",
        START
        + either(
            "Parse error in file ",
            "Invalid node names in partition ",
            "Duplicated NodeHostName ",
            "Duplicated NodeName ",
            "ClusterName needs to be specified",
            "Partition " + WORD + " has an invalid ",
            "Jobs memory is being constrained by both",
            "The option " + WORD + " is defunct",
        ),
        ['Parse error in file /etc/slurm/slurm.conf line 41: "Nodes cn01"', "Invalid node names in partition gpu"],
        "Parse error",
        "The configuration has a mistake: {message}",
        "Correct the setting that the line names, in every copy of the file, and start the daemon again.",
    ),
    _fault(
        "port_in_use",
        either("Error binding slurm stream socket", "Unable to bind listen port", "slurm_init_msg_engine_port error"),
        ["Error binding slurm stream socket: Address already in use"],
        "binding tasks",
        "The daemon could not open its port, most often because an older copy of it still runs.",
        "`ss -ltnp` shows what holds the port. Stop that, and start the daemon again.",
    ),
    _fault(
        "host_unresolved",
        either("Unable to resolve " + pp.Regex(r'"[^"]+"'), "Unable to establish control"),
        ['slurm_set_addr: Unable to resolve "head1"', "Unable to establish controller machine"],
        "Unable to resolve the conflict",
        "A host name of the configuration does not resolve.",
        "Try the name with `getent hosts`. Add it to DNS or /etc/hosts, or give its address in slurm.conf.",
    ),
    _fault(
        "daemon_file_unwritable",
        either(
            "Unable to open pidfile ",
            "Unable to open logfile ",
            "Unable to initialize slurmd spooldir",
            START + "mkdir(" + pp.Regex(r"[^)]+") + "): ",
        ),
        ["Unable to open pidfile `/run/slurm/slurmd.pid': No such file", "mkdir(/var/spool/slurm): Permission denied"],
        "Unable to open a step",
        "The daemon cannot write one of its own files: {message}",
        "Create the folder, give it to the user who runs the daemon, and check that its disk has room.",
    ),
    _fault(
        "plugin_missing",
        _NO_PLUGIN + _PLUGIN,
        ["Couldn't find the specified plugin name for select/cons_res looking at all files"],
        "Couldn't find the specified plugin",
        "The plugin {detail} is not installed, or cannot be loaded.",
        "Look for {detail} in PluginDir. If this release dropped it, change the setting that names it (select/cons_res "
        "became select/cons_tres). Else install its package, or rebuild Slurm with the library that it needs.",
    ),
    Rule(
        "daemon_not_started",
        START
        + either(
            "slurmd initialization failed" + END,
            "Unable to process " + either("configuration file", "slurm.conf file"),
            "cannot create " + WORD + " context for ",
            either("Unable to initialize ", "Failed to initialize ", "failed to initialize ")
            + pp.Regex(r"[A-Za-z_/ ]*plugin"),
        ),
        ["slurmd initialization failed", "failed to initialize node selection plugin"],
        ["failed to initialize the model"],
        topic=Topic.GIVING_UP,
    ),
]
