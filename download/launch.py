"""Where the download starts. A double click opens the app; with arguments it is the command."""

import os
import sys

from elobatch.cli import main

# PyInstaller points this at its own libraries, on which the browser that the app opens would fail.
os.environ.pop("LD_LIBRARY_PATH", None)
if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = original

if not sys.argv[1:]:
    sys.argv.append("app")
main()
