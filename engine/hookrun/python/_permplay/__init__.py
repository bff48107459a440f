"""Makes the interpreter behave as python3 on Linux would, and runs one script.

This is not the sandbox. The script shares the interpreter with it, and can undo all of it. The sandbox is that the
WebAssembly has no imports but those of site/web/src/hooks/python.
"""

import sys
import zipimport

sys.platform = "linux"
sys.executable = "/usr/bin/python3"
# The original compiles the whole module to learn this, and then once more to load it.
zipimport.zipimporter.get_filename = lambda self, name: (
    f"{self.archive}/{self.prefix}{name.rpartition('.')[2]}{'/__init__' if self.is_package(name) else ''}.py"
)

from . import finder, platform  # noqa: E402
from .script import preload, run  # noqa: E402

platform.install()
finder.install()

__all__ = ["preload", "run"]
