"""Sets up a run that the judge watches, and reports how it ends."""

import _io
import _probe
import json
import sys
from array import array
from collections import deque
from decimal import Decimal

# Now, since the program's own files may stand in for the modules that it needs.
import _findings

SITES = "/usr/tests/sites"


def start() -> bool:
    """Returns whether the student's code must be compiled anew, to report its lines."""
    with _io.FileIO(SITES) as file:
        sites = json.loads(file.readall().decode())
    files = {root + name: (first, json.dumps(name).encode()) for name, first in sites.items() for root in ("", "/")}
    wants_lines, wants_streams = _probe.start(files, deque, array, Decimal)
    if wants_streams:
        hold_nothing_back()
    return wants_lines


def hold_nothing_back() -> None:
    sys.stdin.buffer.raw.readinto = _probe.read_line_into
    old, file = sys.stdout, _io.FileIO(1, "w", closefd=False)
    # It also stands in for the buffer.
    file.name, file.raw = old.name, file
    sys.stdout = sys.__stdout__ = _io.TextIOWrapper(file, old.encoding, old.errors, "\n", write_through=True)
    sys.stdout.mode = old.mode


def ended(error: BaseException | None) -> None:
    if error is None or (isinstance(error, SystemExit) and error.code in (None, 0)):
        _probe.send_end(vars(sys.modules["__main__"]))
    else:
        failed(error)


def failed(error: BaseException) -> None:
    try:
        place = _probe.send_failure(error)
        if finding := place and _findings.find(error, *place):
            kind, values = finding
            # JSON has no form for half a surrogate pair.
            texts = {name: str(value).encode(errors="replace").decode() for name, value in values.items()}
            _probe.send_finding(json.dumps({"kind": kind, "values": texts}))
    except Exception:
        # There may be no memory left, or the program may have replaced a built-in. The run must still end as it did.
        pass
