"""Finds the script's own modules among files that are only partly known, and judges an import that fails."""

import _ast
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import PathFinder, spec_from_file_location
from collections.abc import Iterator, Sequence
from os.path import abspath, join
from types import FrameType, ModuleType

from .platform import ADAPTERS
from .shell import LIBRARY, ask, callers, gap, is_library, lacks, probe

NOT_ON_LINUX = {"msvcrt", "nt", "winreg", "winsound", "_winapi"}
# These are surely packages. Any other name may be a file beside the script that was not supplied.
WELL_KNOWN = set(
    "anthropic bashlex click colorama dotenv filelock git httpx jsonschema loguru numpy openai orjson psutil pydantic "
    "regex requests rich ruamel simplejson structlog tiktoken toml tomli typing_extensions ujson yaml".split()
)
# Installed or not, these make no difference to a script where no folder above it has the file that they read.
READERS = {"dotenv": ".env"}
GUARDS = {"ImportError", "ModuleNotFoundError"}
# A try this short is about its import, whatever it catches.
SHORT_TRY = 3

# True where uv would install packages.
managed = False
# The source of a script that has no file.
inline_source = ""
# The modules that really cannot be imported.
absent: set[str] = set()


class Folder:
    """Python's own finder lists the folder, which would be a gap."""

    def __init__(self, path: str) -> None:
        self.path = abspath(path)

    def candidates(self, name: str) -> list[str]:
        stem = join(self.path, name.rpartition(".")[2])
        return [f"{stem}/__init__.py", f"{stem}.py", stem]

    def find_spec(self, name: str, _: ModuleType | None = None) -> ModuleSpec | None:
        *files, folder = self.candidates(name)
        for file in files:
            if probe(file) == "file":
                return spec_from_file_location(name, file)
        if probe(folder) != "dir":
            return None
        namespace = ModuleSpec(name, None)
        namespace.submodule_search_locations = [folder]
        return namespace


class Adapted:
    """Finds and loads a standard module that needs changes."""

    def find_spec(self, name: str, path: Sequence[str] | None, _: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in ADAPTERS else None
        if spec and str(spec.origin).startswith(LIBRARY):
            spec.loader, spec.loader_state = self, spec.loader
        return spec

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        module.__spec__.loader_state.exec_module(module)
        ADAPTERS[module.__name__](module)


class Missing:
    """Comes last, and lets an import fail only if it really would."""

    def find_spec(self, name: str, path: Sequence[str] | None, _: ModuleType | None = None) -> None:
        importer = next(callers("importlib", "_frozen_importlib", "runpy"), None)
        top = name.partition(".")[0]
        if importer and is_library(importer):
            if name.startswith("_sysconfigdata"):
                lacks("sysconfig")
            return
        if top in sys.stdlib_module_names and not (path and not path[0].startswith(LIBRARY)):
            if not path and top not in NOT_ON_LINUX:
                lacks(f"import {name}")
        elif name not in WELL_KNOWN and (file := next(unknown_files(name, path or sys.path), None)):
            gap("gap.missingScript", file)
        elif not path:
            idle = name in READERS and is_nowhere(READERS[name])
            if managed and not idle or not is_guarded():
                gap("gap.package", name)
            if not idle:
                ask("remark", "script.packageAbsent", name)
        absent.add(name)


def is_nowhere(file: str) -> bool:
    """Whether the file is known to be absent from the script's folder, the working folder, and all above them."""
    lines = [abspath(start).split("/") for start in (sys.path[0], ".")]
    return all(probe("/".join([*parts[:end], file])) == "absent" for parts in lines for end in range(1, len(parts) + 1))


def unknown_files(name: str, folders: Sequence[str]) -> Iterator[str]:
    files = (Folder(folder).candidates(name)[1] for folder in folders if not folder.startswith(LIBRARY))
    return (file for file in files if probe(file) == "unknown")


def is_guarded() -> bool:
    """Whether the script allows for the import to fail. A catch-all round its whole work does not count."""
    for frame in callers("_frozen_importlib"):
        if frame.f_code.co_name == "find_spec" and is_library(frame):
            return True
        if not is_library(frame) and any(guards(node, frame.f_lineno) for node in syntax(frame)):
            return True
    return False


def guards(node: _ast.AST, line: int) -> bool:
    if not isinstance(node, _ast.Try | _ast.With) or not node.body[0].lineno <= line <= node.body[-1].end_lineno:
        return False
    caught = node.items if isinstance(node, _ast.With) else [handler.type for handler in node.handlers]
    if any(getattr(part, "id", "") in GUARDS for kind in caught for part in walk(kind)):
        return True
    imports = any(isinstance(part, _ast.Import | _ast.ImportFrom) and part.lineno == line for part in node.body)
    return isinstance(node, _ast.Try) and bool(node.handlers) and imports and len(node.body) <= SHORT_TRY


def source_of(file: str) -> bytes | str:
    if file in ("<string>", "<stdin>"):
        return inline_source
    return ask("read", file)[0] if probe(file) == "file" else ""


def syntax(frame: FrameType) -> Iterator[_ast.AST]:
    return walk(compile(source_of(frame.f_code.co_filename), "", "exec", _ast.PyCF_ONLY_AST))


def walk(value: object) -> Iterator[_ast.AST]:
    """As ast.walk, whose module is slow to load."""
    if isinstance(value, _ast.AST):
        yield value
        value = [getattr(value, field, None) for field in value._fields]
    if isinstance(value, list):
        for item in value:
            yield from walk(item)


def install() -> None:
    from_zip = sys.path_hooks[0]
    sys.path_hooks[:] = [lambda path: from_zip(path) if path.startswith(LIBRARY) else Folder(path)]
    sys.path[:] = [entry for entry in sys.path if entry.endswith(".zip")]
    sys.meta_path[:] = [Adapted(), *sys.meta_path, Missing()]
