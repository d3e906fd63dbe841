"""Tells you why your cluster jobs failed. These names are the whole public API; see docs/python.md."""

from analyzer.api import explain, ingest, query
from analyzer.errors import DatabaseBusyError, SwhyError

__all__ = ["DatabaseBusyError", "SwhyError", "explain", "ingest", "query"]
