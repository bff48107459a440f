"""subprocess, on the hook shell."""

import io
import json
import os
import subprocess
from typing import IO, Any, Self

from .shell import ask, lacks

Stream = int | IO[Any] | None
MODES = {None: "inherit", subprocess.PIPE: "pipe", subprocess.DEVNULL: "ignore", subprocess.STDOUT: "stdout"}
WITHOUT_EFFECT = {"bufsize", "close_fds", "start_new_session", "restore_signals", "creationflags", "startupinfo"}


def mode(stream: Stream, fd: int) -> str:
    if stream in MODES:
        return MODES[stream]
    if (stream if isinstance(stream, int) else stream.fileno()) != fd:
        lacks("subprocess with a file as a stream")
    return "inherit"


class Input(io.BytesIO):
    def close(self) -> None:
        """The content is needed when the program runs."""


class Popen:
    """The program runs, to its end, when the script first needs something of it."""

    pid = 4243

    def __init__(
        self,
        args: Any,
        *,
        stdin: Stream = None,
        stdout: Stream = None,
        stderr: Stream = None,
        shell: bool = False,
        executable: str | None = None,
        cwd: str | os.PathLike[str] | None = None,
        env: dict[str, str] | None = None,
        text: bool | None = None,
        universal_newlines: bool | None = None,
        encoding: str | None = None,
        errors: str | None = None,
        **others: object,
    ) -> None:
        for name, value in others.items():
            if value and name not in WITHOUT_EFFECT:
                lacks(f"subprocess {name}=")
        words = [os.fsdecode(word) for word in ([args] if isinstance(args, str | bytes | os.PathLike) else args)]
        words = ["/bin/sh", "-c", *words] if shell else words
        self.args = args
        self.returncode: int | None = None
        self._spec = {
            "args": [executable or words[0], *words[1:]],
            "cwd": os.path.abspath(cwd or "."),
            "env": dict(os.environ if env is None else env),
            "stdio": [mode(stream, fd) for fd, stream in enumerate((stdin, stdout, stderr))],
        }
        self._coding = (encoding or "utf-8", errors) if text or universal_newlines or encoding or errors else None
        self._input = Input()
        self._outputs: list[IO[Any] | None] = [None, None]
        self.stdin = self._wrap(self._input) if stdin == subprocess.PIPE else None
        __import__("atexit").register(self.wait)

    def _wrap(self, data: io.BytesIO) -> IO[Any]:
        return io.TextIOWrapper(data, *self._coding, write_through=True) if self._coding else data

    def wait(self, timeout: float | None = None) -> int:
        if self.returncode is None:
            self.returncode = -9
            try:
                status, *outputs = ask("exec", json.dumps(self._spec | {"timeout": timeout}), self._input.getvalue())
            except TimeoutError:
                raise subprocess.TimeoutExpired(self.args, timeout) from None
            except OSError as error:
                raise OSError(error.errno, error.strerror, self._spec["args"][0]) from None
            self.returncode = int(status)
            piped = [mode == "pipe" for mode in self._spec["stdio"][1:]]
            self._outputs = [self._wrap(io.BytesIO(data)) if kept else None for data, kept in zip(outputs, piped)]
        return self.returncode

    def poll(self) -> int:
        return self.wait()

    def communicate(self, input: str | bytes | None = None, timeout: float | None = None) -> tuple[Any, ...]:
        if input and self.stdin:
            self.stdin.write(input)
        self.wait(timeout)
        return tuple(output and output.read() for output in self._outputs)

    @property
    def stdout(self) -> IO[Any] | None:
        self.wait()
        return self._outputs[0]

    @property
    def stderr(self) -> IO[Any] | None:
        self.wait()
        return self._outputs[1]

    def kill(self) -> None:
        if self.returncode is None:
            lacks("Popen.kill")

    terminate = kill

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.wait()

    __class_getitem__ = classmethod(type(list[int]))
