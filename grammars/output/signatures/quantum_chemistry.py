"""Gaussian and ORCA."""

import pyparsing as pp

from grammars.meaning import Cause, Kind, Tier
from grammars.output.signature_parts import NAME
from grammars.pieces import SPACES, either
from grammars.signature import Signature

_LINK = "Error termination via Lnk1e in " + pp.Regex(r"[^ ]*/")

SIGNATURES = [
    Signature(
        "gaussian_scf",
        pp.Literal("Convergence failure -- run terminated"),
        cause=Cause.APP_ERROR,
        summary="Gaussian's SCF did not converge.",
        advice="Add SCF=XQC to the route, and check the geometry, charge and multiplicity.",
        examples=[" Convergence failure -- run terminated."],
        misses=[" SCF Done:  E(RB3LYP) =  -76.4"],
    ),
    Signature(
        "gaussian_steps_used_up",
        either("-- Number of steps exceeded,", "Error termination request processed by link 9999"),
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="Gaussian's optimisation used up its steps without converging.",
        advice="Go on from the last geometry with Geom=AllCheck Guess=Read and Opt=(CalcFC,MaxCycles=200).",
        examples=["    -- Number of steps exceeded,  NStep= 100"],
        misses=["    -- Stationary point found."],
    ),
    Signature(
        "gaussian_memory",
        "galloc:" + SPACES + "could not allocate memory",
        cause=Cause.OOM,
        summary="Gaussian's %Mem is more than the job could give it.",
        advice="Set %Mem to about four fifths of --mem.",
        examples=["galloc:  could not allocate memory."],
        misses=["galloc: done"],
    ),
    Signature(
        "gaussian_mem_too_small",
        pp.Literal("Out-of-memory error in routine "),
        cause=Cause.OOM,
        summary="Gaussian needs more memory than %Mem allows: {message}",
        advice="Raise %Mem, and --mem to a quarter above it, or lower %NProcShared.",
        examples=[" Out-of-memory error in routine RdGeom-1 (IEnd= 900100 MxCore= 2500)"],
        misses=[" Leave Link  101, MaxMem= 2500"],
    ),
    Signature(
        "gaussian_scratch_full",
        pp.Literal("Erroneous write. Write "),
        cause=Cause.DISK_FULL,
        summary="Gaussian could not write its scratch files, usually for lack of space.",
        advice="Point GAUSS_SCRDIR at a large scratch file system, and delete old Gau-*.rwf files there.",
        examples=["Erroneous write. Write -1 instead of 4096."],
        misses=["Write 4096 bytes"],
    ),
    Signature(
        "gaussian_route",
        either("QPErr --- A syntax error was detected", "QPErr --- An ambiguous keyword"),
        cause=Cause.APP_ERROR,
        summary="Gaussian could not read the route section.",
        advice="Correct the misspelt keyword in the # line; dos2unix cures a file that was saved on Windows.",
        examples=[" QPErr --- A syntax error was detected in the input line."],
        misses=[" #p opt freq"],
    ),
    Signature(
        "gaussian_input_ends",
        "End of file " + either("in ZSymb", "reading connectivity", "reading basis center"),
        cause=Cause.APP_ERROR,
        summary="Gaussian's input ended too soon: {message}",
        advice="End the input with a blank line, and drop geom=connectivity if no such section follows the atoms.",
        examples=[" End of file in ZSymb."],
        misses=[" Symbolic Z-matrix:"],
    ),
    Signature(
        "chemistry_charge_and_spin",
        either(
            "The combination of multiplicity " + pp.Regex(r" *[0-9]+ and +[0-9]+ electrons is impossible"),
            "and number of electrons " + pp.Regex(r"\([0-9]+\) is (?:odd|even) -> impossible"),
        ),
        cause=Cause.APP_ERROR,
        summary="The charge and multiplicity do not fit the molecule: {message}",
        advice="An even number of electrons needs an odd multiplicity, and the reverse. Correct the charge or the "
        "multiplicity, or look for a missing hydrogen.",
        examples=[" The combination of multiplicity 1 and    41 electrons is impossible."],
        misses=[" Charge =  0 Multiplicity = 1"],
    ),
    Signature(
        "gaussian_coordinates",
        either(
            "FormBX had a problem",
            "Error in internal coordinate system",
            "Linear angle in Tors",
            "Linear angle in Bend",
        ),
        cause=Cause.APP_ERROR,
        summary="Gaussian's internal coordinates broke down, as when three atoms come into line.",
        advice="Start again from the last geometry, or use Opt=Cartesian.",
        examples=[" FormBX had a problem."],
        misses=[" Redundant internal coordinates found in file."],
    ),
    Signature(
        "gaussian_stopped",
        _LINK + pp.Regex(r"l[0-9]+")("detail") + ".exe",
        means=Kind.WRAPPER,
        cause=Cause.APP_ERROR,
        summary="Gaussian stopped on an error in link {detail}.",
        advice="Links l1 and l101 mean a mistake in the input, l202 the geometry, l301 the basis or charge, l502 "
        "the SCF, and l103 or l9999 the optimisation.",
        group_by="detail",
        examples=[" Error termination via Lnk1e in /opt/g16/l301.exe at Mon Mar  2 10:00:00 2026."],
        misses=[" Normal termination of Gaussian 16"],
    ),
    Signature(
        "orca_full_path",
        pp.Literal("ORCA has to be called with full pathname"),
        tier=Tier.QUOTING,
        cause=Cause.BAD_COMMAND,
        summary="ORCA was started by name, and a parallel run needs its full path.",
        advice="Start it as `$(which orca) input.inp`, without mpirun or srun.",
        examples=["ERROR (ORCA_MAIN): For parallel runs ORCA has to be called with full pathname"],
        misses=["ORCA TERMINATED NORMALLY"],
    ),
    Signature(
        "orca_maxcore",
        pp.Literal("Please increase MaxCore to more than"),
        tier=Tier.QUOTING,
        cause=Cause.OOM,
        summary="ORCA needs more memory a core than %maxcore allows: {message}",
        advice="Raise %maxcore, and keep it at about three quarters of --mem-per-cpu.",
        examples=[" Please increase MaxCore to more than:     5120.3 MB"],
        misses=["MaxCore ... 4000 MB"],
    ),
    Signature(
        "orca_keyword",
        pp.Literal("UNRECOGNIZED OR DUPLICATED KEYWORD(S) IN SIMPLE INPUT LINE"),
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="ORCA met an unknown or repeated keyword in the ! line.",
        advice="Check the ! line against this version's manual; Grid4 and FinalGrid became DefGrid2 in ORCA 5.",
        examples=["    UNRECOGNIZED OR DUPLICATED KEYWORD(S) IN SIMPLE INPUT LINE"],
        misses=["INPUT FILE"],
    ),
    Signature(
        "orca_stopped",
        "ORCA finished by error termination in " + NAME("detail"),
        means=Kind.WRAPPER,
        cause=Cause.APP_ERROR,
        summary="ORCA stopped on an error in its {detail} step.",
        advice="Load the Open MPI that this ORCA was built for, make --ntasks equal nprocs, and keep %maxcore at "
        "about three quarters of --mem-per-cpu.",
        group_by="detail",
        examples=["ORCA finished by error termination in GTOInt"],
        misses=["****ORCA TERMINATED NORMALLY****"],
    ),
]
