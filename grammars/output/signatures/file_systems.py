"""Shared file systems (NFS, Lustre, GPFS), their locks, and the HDF5 and NetCDF files on them."""

import pyparsing as pp

from grammars.meaning import Cause, Kind, Owner, Tier, Trait
from grammars.pieces import either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "hdf5_locks_unsupported",
        either(
            "file locking disabled on this file system",
            either("unable to lock file", "Unable to lock file") + ", errno = " + pp.Regex(r"37|38|524"),
        ),
        before=["hdf5_locked"],
        cause=Cause.FILE_ERROR,
        summary="HDF5 could not lock a file, because the file system does not support locks.",
        advice="Put `export HDF5_USE_FILE_LOCKING=FALSE` in the job script.",
        examples=[
            ("OSError: Unable to create file (unable to lock file, errno = 37, error message = 'No locks available')")
        ],
        misses=["file locking is on"],
    ),
    Signature(
        "hdf5_locked",
        either(either("unable to lock file", "Unable to lock file") + ", errno = ", "file is already open for write"),
        cause=Cause.FILE_ERROR,
        summary="HDF5 could not lock a file, because another process has it open.",
        advice=[
            (
                "Give each job or rank its own output file, and close the file wherever else it is open, such as in a"
                " notebook."
            ),
            "If the others only read it, `export HDF5_USE_FILE_LOCKING=FALSE`.",
        ],
        examples=[
            (
                "BlockingIOError: [Errno 11] Unable to open file (unable to lock file, errno = 11, error message = "
                "'Resource temporarily unavailable')"
            )
        ],
        misses=["able to lock file"],
    ),
    Signature(
        "hdf5_file_damaged",
        either(
            either("(file signature not found)", "(truncated file: eof = ", "(bad object header version number)"),
            "NetCDF: Unknown file format",
        ),
        cause=Cause.FILE_ERROR,
        summary="A data file is cut short, or is not in the format expected: {message}",
        advice="Check it with `ls -l` and `h5dump -H` or `ncdump -h`, then copy or write it again: a killed job or"
        " a failed download leaves such files.",
        examples=[
            "OSError: Unable to open file (truncated file: eof = 2048, sblock->base_addr = 0, stored_eof = 90112)"
        ],
        misses=["file signature found"],
    ),
    Signature(
        "netcdf_hdf_error",
        pp.Literal("NetCDF: HDF error"),
        means=Kind.COMPLAINT,
        cause=Cause.FILE_ERROR,
        summary="NetCDF could not read or write a file: {message}",
        advice=[
            ("Put `export HDF5_USE_FILE_LOCKING=FALSE` in the job script, and let only one process write each file."),
            "If it persists, check your quota, and the file with `ncdump -h`.",
        ],
        examples=["OSError: [Errno -101] NetCDF: HDF error: 'tas.nc'"],
        misses=["NetCDF: HDF5 backend"],
    ),
    Signature(
        "netcdf_name_missing",
        "NetCDF: "
        + either(
            "Variable not found", "Invalid dimension ID or name", "Index exceeds dimension bound", "Start+count exceeds"
        ),
        means=Kind.COMPLAINT,
        cause=Cause.APP_ERROR,
        summary="A NetCDF file does not hold what the program asked for: {message}",
        advice="Compare the variables and sizes in `ncdump -h` with those that the program is set up for.",
        examples=["NetCDF: Variable not found"],
        misses=["NetCDF: 12 variables"],
    ),
    Signature(
        "file_locks_unsupported",
        either(
            either("No locks available", "File locking failed in ADIOI_Set_lock"),
            "flock" + pp.Regex(r".*Function not implemented"),
        ),
        means=Kind.COMPLAINT,
        tier=Tier.ERRNO,
        owner=Owner.UNKNOWN,
        cause=Cause.FILE_ERROR,
        summary="The file system refused a lock: {message}",
        advice="Put that file on the node's own disk ($TMPDIR), or ask the administrators to mount the file system"
        " with locks (flock, on Lustre).",
        examples=["OSError: [Errno 37] No locks available"],
        misses=["3 locks available"],
    ),
    Signature(
        "stale_file_handle",
        either("Stale file handle", "Stale NFS file handle"),
        means=Kind.COMPLAINT,
        tier=Tier.ERRNO,
        owner=Owner.UNKNOWN,
        cause=Cause.FILE_ERROR,
        traits=[Trait.SHOWS_OUTAGE],
        summary="A file was replaced or deleted from another node while the job had it open, or its server "
        "restarted: {message}",
        advice=[
            (
                "Run it again, and do not change its script, environment or files while it runs; give each job its "
                "own cache and output."
            ),
            "If it recurs, give the administrators the node, the path and the time.",
        ],
        examples=["OSError: [Errno 116] Stale file handle"],
        misses=["Stale entries removed"],
    ),
    Signature(
        "lustre_evicted",
        pp.Literal("Cannot send after transport endpoint shutdown"),
        means=Kind.COMPLAINT,
        tier=Tier.ERRNO,
        owner=Owner.CLUSTER,
        cause=Cause.FILE_ERROR,
        traits=[Trait.SHOWS_OUTAGE],
        summary="The node lost its connection to the file system, as when Lustre evicts it: {message}",
        advice="Run it again, and check files that it was writing. Give the administrators the node and the time.",
        examples=["OSError: [Errno 108] Cannot send after transport endpoint shutdown: '/lustre/a/x'"],
        misses=["transport endpoint ready"],
    ),
]
