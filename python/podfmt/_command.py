"""Starts the pod-viewer that a released wheel holds."""

import os
import signal
import subprocess
import sys
from pathlib import Path


def main() -> int:
    program = Path(__file__).absolute().with_name("pod-viewer")
    if sys.platform == "win32":
        # Windows cannot replace a process. Ctrl-C reaches the program by itself.
        signal.signal(signal.SIGINT, lambda *_: None)
        return subprocess.call([program.with_suffix(".exe"), *sys.argv[1:]])
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(program, [str(program), *sys.argv[1:]])
