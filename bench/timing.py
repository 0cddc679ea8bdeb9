"""Reading the clock and a server's memory, and making sure that what is timed is a right answer."""

import re
import sys
import time
from pathlib import Path

_TIMEOUT_SECONDS = 120
# The protocol's severities: a lower number is more severe.
_ERROR = 1
_WARNING = 2


def require(is_right):
    """Stop the benchmark unless an answer is right."""
    if not is_right:
        sys.exit("A wrong or missing answer: there is nothing to time.")


def let_files_age():
    """Wait until new files are as a user's are: old enough for their time stamps to be trusted."""
    time.sleep(2)


def timed(work, *arguments):
    """The milliseconds that `work(*arguments)` takes. It must return whether its answer was right."""
    start = time.perf_counter()
    require(work(*arguments))
    return milliseconds_since(start)


def milliseconds_since(start):
    """The time since a reading of `time.perf_counter`."""
    return (time.perf_counter() - start) * 1000


def wait_for_squiggle(client, path, phrase=""):
    """Wait until a file has an error or warning whose message contains the phrase. False if time runs out."""
    return client.wait_for(lambda: _has_squiggle(client, path, phrase), _TIMEOUT_SECONDS)


def wait_for_diagnostics(client, path):
    """Wait until the client holds diagnostics for a file. False if time runs out."""
    return client.wait_for(lambda: path in client.diagnostics, _TIMEOUT_SECONDS)


def wait_until_clean(client, path):
    """Wait until a file has been checked and has no error or warning. False if time runs out."""
    return client.wait_for(lambda: path in client.diagnostics and not _has_squiggle(client, path), _TIMEOUT_SECONDS)


def peak_megabytes(client):
    """The largest resident size that the server has had."""
    return _status_megabytes(client, "VmHWM")


def current_megabytes(client):
    """The server's resident size."""
    return _status_megabytes(client, "VmRSS")


def _has_squiggle(client, path, phrase=""):
    for diagnostic in client.diagnostics.get(path, []):
        if diagnostic.get("severity", _ERROR) <= _WARNING and phrase in diagnostic["message"]:
            return True
    return False


def _status_megabytes(client, field):
    status = Path(f"/proc/{client.process.pid}/status").read_text()
    # `VmHWM:     64512 kB`
    kilobytes = re.search(rf"{field}:\s+(\d+)", status)[1]
    return int(kilobytes) / 1024
