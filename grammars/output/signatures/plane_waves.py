"""Codes for the electronic structure of solids: VASP, Quantum ESPRESSO and CP2K. They indent their errors."""

import pyparsing as pp

from grammars.meaning import Cause, Kind, Tier, Trait
from grammars.output.signature_parts import NAME
from grammars.pieces import END, NUMBER, either
from grammars.signature import Signature

SIGNATURES = [
    Signature(
        "vasp_diagonalisation_failed",
        either(
            either(
                "Error EDDDAV: Call to ZHEGV failed",
                "LAPACK: Routine ZPOTRF failed",
                "ERROR in subspace rotation PSSYEVX",
            ),
            "ERROR FEXCP: supplied " + pp.Regex(r"[Ee]") + "xchange-correl",
        ),
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="VASP's electronic step broke down: {message}",
        advice=[
            "Check POSCAR for atoms that are too close, and delete WAVECAR and CHGCAR.",
            "Then try ALGO = All, a smaller POTIM, or fewer ranks.",
        ],
        examples=[" Error EDDDAV: Call to ZHEGV failed. Returncode =  12 2  16"],
        misses=["DAV:   3    -0.41E+02"],
    ),
    Signature(
        "vasp_line_search_failed",
        "ZBRENT: fatal " + either("error", "internal"),
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="VASP's relaxation could not bracket a minimum (ZBRENT), which often happens close to convergence.",
        advice="Go on from there: `cp CONTCAR POSCAR`, with a tighter EDIFF (1E-6) or IBRION = 1.",
        examples=["|     ZBRENT: fatal error in bracketing      |"],
        misses=[" ZBRENT: interpolating"],
    ),
    Signature(
        "vasp_input_missing",
        pp.Literal("No INCAR found, STOPPING"),
        tier=Tier.QUOTING,
        cause=Cause.FILE_ERROR,
        summary="VASP found no INCAR in the folder that it ran in.",
        advice="cd to the folder with INCAR, POSCAR, POTCAR and KPOINTS before VASP starts.",
        examples=["|     No INCAR found, STOPPING      |"],
        misses=["POSCAR, INCAR and KPOINTS ok, starting setup"],
    ),
    Signature(
        "vasp_potcar_mismatch",
        pp.Literal("number of potentials on File POTCAR incompatible"),
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="VASP's POTCAR does not have one potential for each species in POSCAR.",
        advice="Make POTCAR again from one file a species, in POSCAR's order; `grep TITEL POTCAR` lists them.",
        examples=[" ERROR: number of potentials on File POTCAR incompatible with number of species"],
        misses=["POTCAR read"],
    ),
    Signature(
        "vasp_symmetry",
        either(
            either("internal error in subroutine ", "VERY BAD NEWS! internal error in subroutine ")
            + pp.Regex(r"SGRCON|INVGRP|PRICEL|POSMAP"),
            "Inconsistent Bravais lattice types found",
        ),
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="VASP could not settle the symmetry of the cell: {message}",
        advice="Give the lattice and positions with more digits, change SYMPREC, or set ISYM = 0.",
        examples=[" VERY BAD NEWS! internal error in subroutine SGRCON:"],
        misses=["Found 48 space group operations"],
    ),
    Signature(
        "vasp_refused",
        pp.Literal("I REFUSE TO CONTINUE WITH THIS SICK JOB"),
        tier=Tier.QUOTING,
        means=Kind.WRAPPER,
        cause=Cause.APP_ERROR,
        summary="VASP stopped on an error in its input or in the calculation.",
        advice="Check that INCAR, POSCAR, POTCAR and KPOINTS belong together, and start without an old WAVECAR or "
        "CHGCAR.",
        examples=["|       ---->  I REFUSE TO CONTINUE WITH THIS SICK JOB ... BYE!!! <----       |"],
        misses=["reached required accuracy"],
    ),
    Signature(
        "espresso_namelist",
        either(
            "bad line in namelist &" + NAME("detail"),
            pp.Regex(r"^ +|: +") + "reading namelist " + pp.Regex(r"[a-z_]+")("detail") + END,
        ),
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="Quantum ESPRESSO could not read &{detail} in its input: {message}",
        advice="Check that line and the one before for a misspelt keyword, or one of another namelist; quote text,"
        " and close &{detail} with a /.",
        group_by="detail",
        examples=['     bad line in namelist &electrons: "  mixing_bta = 0.3" (error could be in the previous line)'],
        misses=["reading namelists"],
    ),
    Signature(
        "espresso_input_missing",
        pp.Literal("could not find namelist &"),
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="Quantum ESPRESSO found its input empty or incomplete: {message}",
        advice="Pass the file with -in rather than <, and check that it has that namelist.",
        examples=["     could not find namelist &control"],
        misses=["found namelist &control"],
    ),
    Signature(
        "espresso_pseudopotential_missing",
        "file " + pp.Regex(r"[^ ]+\.(?:UPF|upf)")("detail") + " not found",
        tier=Tier.QUOTING,
        cause=Cause.FILE_ERROR,
        summary="Quantum ESPRESSO could not find the pseudopotential {detail}.",
        advice="Set pseudo_dir to the full path of its folder, and check the name in ATOMIC_SPECIES, capitals "
        "included.",
        group_by="detail",
        examples=["     file ./pseudo/Fe.pbe.UPF not found"],
        misses=["file ./pseudo/Fe.pbe.UPF read"],
    ),
    Signature(
        "espresso_not_converged",
        "convergence NOT achieved after " + pp.Regex(r" *") + NUMBER("amount") + " iterations: stopping",
        tier=Tier.QUOTING,
        means=Kind.COMPLAINT,
        cause=Cause.APP_ERROR,
        summary="Quantum ESPRESSO's SCF did not converge in {amount} iterations.",
        advice="Lower mixing_beta to 0.3 or less, and raise electron_maxstep. A metal needs occupations = 'smearing'.",
        examples=["     convergence NOT achieved after 100 iterations: stopping"],
        misses=["     convergence has been achieved in  12 iterations"],
    ),
    Signature(
        "espresso_diagonalisation_failed",
        either("S matrix not positive definite", "problems computing cholesky", "too many bands are not converged"),
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="Quantum ESPRESSO's diagonalisation broke down: {message}",
        advice="Check for atoms that overlap (and the units of ATOMIC_POSITIONS), then try diagonalization = 'cg' "
        "and -ndiag 1.",
        examples=["     problems computing cholesky"],
        misses=["Davidson diagonalization with overlap"],
    ),
    Signature(
        "espresso_needs_smearing",
        either("charge is wrong: smearing is needed", "the system is metallic, specify occupations"),
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="Quantum ESPRESSO found the system metallic, with fixed occupations.",
        advice="Set occupations = 'smearing' and a degauss, such as 0.02, in &system.",
        examples=["     the system is metallic, specify occupations"],
        misses=["Gaussian smearing, width (Ry)=  0.02"],
    ),
    Signature(
        "espresso_too_many_ranks",
        either(
            "some processors have no G-vectors", "some nodes have no k-points", "there are processes with no planes"
        ),
        tier=Tier.QUOTING,
        cause=Cause.APP_ERROR,
        summary="Quantum ESPRESSO cannot divide this system among so many ranks: {message}",
        advice="Use fewer ranks, and keep -nk no larger than the number of k-points.",
        examples=["     some nodes have no k-points"],
        misses=["number of k points=    10"],
    ),
    Signature(
        "cp2k_not_converged",
        pp.Literal("SCF run NOT converged. To continue the calculation"),
        tier=Tier.QUOTING,
        traits=[Trait.HAS_LONG_HELP],
        cause=Cause.APP_ERROR,
        summary="CP2K's SCF did not converge.",
        advice="Raise MAX_SCF and add &OUTER_SCF with OT, or use smearing for a metal. Check the charge, "
        "multiplicity and CUTOFF.",
        examples=[" * [ABORT]  SCF run NOT converged. To continue the calculation regardless, please   *"],
        misses=[" *** SCF run converged in    14 steps ***"],
    ),
    Signature(
        "cp2k_cholesky",
        "Cholesky decompos" + pp.Regex(r"e|ition") + " failed",
        tier=Tier.QUOTING,
        traits=[Trait.HAS_LONG_HELP],
        cause=Cause.APP_ERROR,
        summary="The overlap matrix is singular: {message}",
        advice="Check for atoms that overlap across the cell's edge, lower EPS_DEFAULT, or use a less diffuse basis.",
        examples=[" *  \\___/    Cholesky decompose failed: the matrix is not positive definite or   *"],
        misses=["Cholesky decomposition done"],
    ),
    Signature(
        "cp2k_unknown_keyword",
        "found an unknown keyword " + NAME("detail") + " in section",
        tier=Tier.QUOTING,
        traits=[Trait.HAS_LONG_HELP],
        cause=Cause.APP_ERROR,
        summary="CP2K does not know the keyword {detail} in that section.",
        advice="Check its spelling and section in the manual of this version; `cp2k --check input.inp` tests the "
        "file at once.",
        group_by="detail",
        examples=[" *  \\___/      found an unknown keyword CUTOF in section MGRID     *"],
        misses=["found keyword CUTOFF in section MGRID"],
    ),
]
