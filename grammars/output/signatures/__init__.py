"""Failure signatures, one module a family. Every module here is found, and has a list `SIGNATURES`."""

import pkgutil
from importlib import import_module

from grammars.signature import in_order

FAMILIES = [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
SIGNATURES = in_order(signature for family in FAMILIES for signature in family.SIGNATURES)
