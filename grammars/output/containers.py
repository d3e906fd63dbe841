"""Singularity, Apptainer, Pyxis with Enroot, and OCI runtimes.

FATAL:   container creation failed: mount source /data doesn't exist
"""

import pyparsing as pp

from grammars.pieces import REST, either
from grammars.rule import Rule

RULES = [
    Rule(
        "container_no_program",
        pp.Regex(r'\\?"') + pp.Regex(r'[^"\\]+')("detail") + pp.Regex(r'\\?"') + ": executable file not found in $PATH",
        ['FATAL:   "solver": executable file not found in $PATH'],
        ["executable file found in $PATH"],
    ),
    Rule(
        "container_missing_library",
        pp.Literal("a shared library is likely missing in the image"),
        ["FATAL:   exec /bin/solver failed: a shared library is likely missing in the image"],
        ["a shared library is loaded"],
    ),
    Rule(
        "container_wrong_architecture",
        "the image's architecture (" + pp.Regex(r"[^)]+")("detail") + ") could not run on the host's",
        ["FATAL:   While checking image: the image's architecture (arm64) could not run on the host's (amd64)"],
        ["the image's architecture (amd64)"],
    ),
    Rule(
        "container_no_image",
        "could not open image " + pp.Regex(r"[^ :]+")("detail"),
        ["FATAL:   While checking container encryption: could not open image /a/b.sif: failed to retrieve path"],
        ["opened image /a/b.sif"],
    ),
    Rule(
        "container_no_bind_source",
        "mount source " + pp.Regex(r"[^ ]+")("detail") + " doesn't exist",
        ["FATAL:   container creation failed: mount /a->/a error: while mounting /a: mount source /a doesn't exist"],
        ["skipping mount of /a: stat /a: no such file or directory"],
    ),
    Rule(
        "container_pull_failed",
        either(
            "Unable to handle " + pp.Regex(r"[a-z]+://"),
            *("While making image from oci registry", "While performing build: ", "While pulling "),
            *("pyxis: failed to import docker image", "pull access denied for ", "manifest unknown"),
        ),
        [
            "FATAL:   Unable to handle docker://a/b:9 uri: failed to get checksum",
            "pyxis: failed to import docker image",
        ],
        ["pyxis: importing docker image: a/b"],
    ),
    Rule(
        "container_start_failed",
        either(
            *("container creation failed", "Failed to create user namespace", "OCI runtime create failed"),
            *("pyxis: couldn't start container", "pyxis: container start failed", "pyxis: failed to create container"),
            "spank_pyxis.so: task_init() failed",
        ),
        ["FATAL:   container creation failed: failed to find loop device", "pyxis: couldn't start container"],
        ["pyxis: starting container"],
    ),
    Rule(
        "container_no_gpu_files",
        pp.Literal("Could not find any nv files on this host"),
        ["Could not find any nv files on this host!"],
        ["Found nv files on this host"],
    ),
    # The padding to eight columns is what tells it from any other program's FATAL.
    Rule(
        "container_fatal",
        "FATAL:   " + REST("detail"),
        ["FATAL:   while extracting /a/b.sif: root filesystem extraction failed"],
        ["FATAL: the mesh is inverted"],
    ),
]
