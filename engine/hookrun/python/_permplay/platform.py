"""What Linux has and this build lacks: it is provided, or is a gap. An error would be caught, and pass for a result."""

import _signal
import _thread
import os
import posix
import sys
import time
from collections.abc import Callable
from types import ModuleType

from .shell import ask, callers, gap, is_library, lacks

USER_ID = 1000
LACKING = "fork forkpty execv execve posix_spawn posix_spawnp kill killpg link mkfifo openpty getloadavg setsid"
NETWORK_EVENTS = frozenset(
    "urllib.Request http.client.connect socket.__new__ socket.getaddrinfo socket.gethostbyname".split()
)

# When the alarm would ring, on the monotonic clock, or 0.
alarm_time = 0.0


def lacking(name: str) -> Callable[..., None]:
    return lambda *_, **__: lacks(name)


def audit(event: str, _: tuple[object, ...]) -> None:
    if event in NETWORK_EVENTS:
        gap("gap.network", event.partition(".")[0])


def alarm(seconds: int) -> int:
    global alarm_time
    alarm_time = seconds and time.monotonic() + seconds
    return 0


def sleep(seconds: float) -> None:
    if alarm_time and time.monotonic() + seconds >= alarm_time:
        lacks("signal.alarm")
    ask("sleep", str(seconds))


def realpath(path: str | os.PathLike[str], *, strict: bool = False) -> str:
    """The original looks at each part of the path, and one that was not supplied would be a gap."""
    if strict:
        os.stat(path)
    return os.fsdecode(ask("realpath", os.fspath(path) or ".")[0])


def makedirs(name: str | os.PathLike[str], mode: int = 0o777, exist_ok: bool = False) -> None:
    if not exist_ok and os.path.exists(name):
        os.mkdir(name, mode)
    ask("makedirs", os.fspath(name))


def system(command: str) -> int:
    return __import__("subprocess").call(command, shell=True) << 8


class Environment(os._Environ):
    """Tells the shell when the script reads a variable that nobody supplied."""

    def __getitem__(self, name: str) -> str:
        try:
            return super().__getitem__(name)
        except KeyError:
            reader = next(callers("os", "posixpath", "collections.abc", "_collections_abc"), None)
            if reader and not is_library(reader):
                ask("unset", name, "required" if reader is sys._getframe(1) else "optional")
            raise


def ready(reading: list[object], writing: list[object], _: list[object], __: float = 0) -> tuple[list[object], ...]:
    return list(reading), list(writing), []


def adapt_subprocess(module: ModuleType) -> None:
    from .process import Popen

    module.Popen = Popen


def adapt_socket(module: ModuleType) -> None:
    module.gethostname = lambda: os.uname().nodename
    module.socketpair = lacking("socket.socketpair")


def adapt_ssl(module: ModuleType) -> None:
    module.SSLContext.__new__ = lambda *_, **__: gap("gap.network", "ssl")


# What is done to a module once it has loaded.
ADAPTERS: dict[str, Callable[[ModuleType], None]] = {
    "subprocess": adapt_subprocess,
    "socket": adapt_socket,
    "ssl": adapt_ssl,
    "asyncio": lambda module: setattr(module.events, "new_event_loop", lacking("asyncio")),
}


def install() -> None:
    import select

    provided = {
        "getuid": lambda: USER_ID,
        "geteuid": lambda: USER_ID,
        "getlogin": lambda: os.environ["USER"],
        "uname": lambda: os.uname_result(("Linux", "localhost", "6.1.0", "", "x86_64")),
        "system": system,
    }
    for name, function in ({name: lacking(f"os.{name}") for name in LACKING.split()} | provided).items():
        setattr(os, name, function)
        setattr(posix, name, function)
    os.environ.__class__ = Environment
    os.makedirs = makedirs
    os.path.realpath = realpath
    time.sleep = sleep
    select.select = ready
    del select.poll
    _signal.alarm = alarm
    _thread.start_new_thread = _thread.start_joinable_thread = lacking("threading")
    sys.addaudithook(audit)
