"""Parts that signatures capture. NAME and PATH admit nothing that a shell would act on, so advice may quote them."""

import pyparsing as pp

NAME = pp.Regex(r"[A-Za-z0-9_][A-Za-z0-9_.+-]*")
PATH = pp.Regex(r"[A-Za-z0-9_./][A-Za-z0-9_./+@=-]*")
# R and GCC print curly quotes or straight ones, as the locale has it.
QUOTE = pp.Regex(r"['\x22‘’“”`]")
