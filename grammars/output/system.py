"""What the operating system refuses, in the words that every language passes on: memory, space, files and limits."""

import pyparsing as pp

from grammars.pieces import END, START, either
from grammars.rule import Rule

# These explain whatever failed on them, a container's pull for one, so they are tried early.
RESOURCES = [
    Rule(
        "quota_exceeded",
        either("Disk quota exceeded", "disk quota exceeded", "Disc quota exceeded"),
        ["OSError: [Errno 122] Disk quota exceeded: '/home/a/x'"],
        ["Disk quotas for user a"],
    ),
    Rule(
        "no_space",
        either("No space left on device", "no space left on device", "database or disk is full"),
        ["cp: error writing '/tmp/a': No space left on device"],
        ["12G of space left on device"],
    ),
    Rule(
        "java_heap_full",
        pp.Literal("java.lang.OutOfMemoryError"),
        ['Exception in thread "main" java.lang.OutOfMemoryError: Java heap space'],
        ["-XX:+HeapDumpOnOutOfMemoryError"],
    ),
    Rule(
        "allocation_failed",
        either(
            pp.Regex(r"(?:^ *|[.(]|: |_Array)") + "MemoryError" + either(":", ")", END),
            *("std::bad_alloc", "can't allocate memory", "Cannot allocate memory", "cannot allocate memory"),
            *("cannot allocate vector of size", "vector memory exhausted", ": memory exhausted", "OutOfMemoryError()"),
            *("insufficient virtual memory", "Allocation would exceed memory limit", "runtime: out of memory"),
            *("insufficient memory for the Java Runtime", "Could not reserve enough space for", "heap out of memory"),
            "DefaultCPUAllocator: not enough memory",
            "memory allocation of " + pp.Regex(r"[0-9]+ bytes failed"),
            "Error allocating " + pp.Regex(r"[0-9]+ bytes"),
            START + "Out of memory" + either("!", ".", END),
            pp.Regex(r"(?i:error|fatal): ") + either("out of memory", "Out of memory"),
        ),
        ["MemoryError", "numpy._core._exceptions._ArrayMemoryError: Unable to allocate 74.5 GiB", "Out of memory!"],
        ["out of memory mode is off", "except MemoryError:"],
    ),
]

RULES = [
    Rule(
        "storage_fault",
        either("Stale file handle", "Input/output error", "Transport endpoint is not connected")("detail"),
        ["OSError: [Errno 116] Stale file handle"],
        ["Input/output summary"],
    ),
    Rule(
        "process_limit",
        either("Too many open files", "can't start new thread", "fork: Resource temporarily unavailable")("detail"),
        ["OSError: [Errno 24] Too many open files"],
        ["open files (-n) 1024"],
    ),
    Rule(
        "port_taken",
        either("Address already in use", "address already in use", "error while attempting to bind on address"),
        ["OSError: [Errno 98] Address already in use"],
        ["Port 8000 is already in use, trying port 8001"],
    ),
    Rule(
        "file_not_permitted",
        either(
            *("Permission denied", ": permission denied", "Read-only file system", "PermissionError: "),
            "AccessDeniedException",
        ),
        ["PermissionError: [Errno 13] Permission denied: '/data/a.tsv'"],
        ["Permission granted"],
    ),
    Rule(
        "file_missing",
        either(
            *("No such file or directory", "no such file or directory", "FileNotFoundError", "FileNotFoundException"),
            *(
                "NoSuchFileException",
                "IsADirectoryError",
                "NotADirectoryError",
                ": Is a directory",
                ": Not a directory",
            ),
            *("cannot open the connection", "cannot open file '", "Cannot open file '", "): file not found"),
            *("does not exist in current working directory", "cannot change working directory"),
        ),
        ["sort: cannot read: reads.fq: No such file or directory", "Error in file(f) : cannot open the connection"],
        ["No such option: --file"],
    ),
]
