"""Runs the script as __main__, and ends the process."""

import atexit
import builtins
import json
import os
import sys
from types import ModuleType
from typing import Any

from . import finder
from .shell import LIBRARY, ask, gap, lacks, probe, receive

# Importing these does something.
ACTIVE = {"antigravity", "this"}


def preload() -> None:
    """Import standard modules before the memory is saved, since compiling them in each run is slow."""
    for name in map(bytes.decode, receive()):
        if name.partition(".")[0] in sys.stdlib_module_names - ACTIVE and "__main__" not in name:
            try:
                __import__(name)
            except ImportError:
                pass  # the word after a dot may name no module, and the script will meet any other failure itself


def run() -> None:
    job = json.loads(receive()[0])
    main = prepare(job)
    status = 0
    try:
        if job["module"]:
            __import__("runpy")._run_module_as_main(job["module"])
        else:
            name = job["file"] or ("<string>" if job["argv"][:1] == ["-c"] else "<stdin>")
            exec(compile(job["source"].removeprefix("\ufeff"), name, "exec", dont_inherit=True), main.__dict__)
    except BaseException as error:
        status = end_with(error)
    atexit._run_exitfuncs()
    streams = sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__
    main.__dict__.clear()  # closes the files that it left open
    for stream in streams:
        if not getattr(stream, "closed", True):
            stream.flush()
    os._exit(status)


def prepare(job: dict[str, Any]) -> ModuleType:
    os.environ.clear()
    os.environ.update(job["env"])
    sys.argv = job["argv"] or [""]
    finder.managed, finder.inline_source = job["managed"], job["source"]
    folder = os.path.dirname(job["file"]) or os.getcwd()
    if not job["isolated"]:
        sys.path.insert(0, folder)
        for name in job["imports"]:  # a file beside the script wins over the standard module of its name
            if str(getattr(sys.modules.get(name), "__file__", "")).startswith(LIBRARY) and probe(f"{folder}/{name}.py") == "file":
                del sys.modules[name]
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__builtins__ = builtins
    if job["file"]:
        main.__file__ = os.path.join(os.getcwd(), job["argv"][0])
    return main


def end_with(error: BaseException) -> int:
    """Report what ended the script, and return the status."""
    if isinstance(error, SystemExit):
        if error.code is None or isinstance(error.code, int):
            return error.code or 0
        print(error.code, file=sys.stderr)
        return 1
    if isinstance(error, ModuleNotFoundError) and error.name not in finder.absent:
        lacks(f"import {error.name}")
    if isinstance(error, RecursionError):
        gap("gap.recursion", "")
    if sys.excepthook is sys.__excepthook__:
        report(error)
    else:
        try:
            sys.excepthook(type(error), error, error.__traceback__)
        except BaseException as later:
            sys.excepthook = sys.__excepthook__
            return end_with(later)
    return 1


def report(error: BaseException) -> None:
    """Print the script's own part of a traceback. The traceback module takes far longer to load than a run does."""
    places = []
    trace = error.__traceback__
    while trace:
        places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno, f", in {trace.tb_frame.f_code.co_name}"))
        trace = trace.tb_next
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno, ""))
        message = error.msg
    places = [place for place in places if not place[0].startswith(LIBRARY)]
    lines = ["Traceback (most recent call last):"]
    for file, line, function in places:
        lines.append(f'  File "{file}", line {line}{function}')
        lines += [f"    {os.fsdecode(text).strip()}" for text in finder.source_of(file).splitlines()[line - 1 : line]]
    summary = f"{type(error).__name__}: {message}".removesuffix(": ")
    print(*lines, summary, sep="\n", file=sys.stderr)
    ask("remark", "script.uncaught", summary)
    if places and places[-1][0].startswith("/"):
        ask("remark", "script.line", f"{places[-1][0]}:{places[-1][1]}")
