"""The one client through which every kernel is timed."""

import base64
import random
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

import psutil
from jupyter_client.manager import start_new_kernel

Json = dict[str, Any]
TIMEOUT_SECONDS = 300
GO, PYTHON = "lib3d", "python3"


@dataclass
class Run:
    """One request, from sending it to the kernel's idle."""

    seconds: float = 0
    messages: list[Json] = field(default_factory=list)

    def contents(self, kind: str) -> list[Json]:
        return [message["content"] for message in self.messages if message["msg_type"] == kind]

    @property
    def text(self) -> str:
        return "".join(content["text"] for content in self.contents("stream"))

    @property
    def png(self) -> bytes:
        """The picture shown or sent to a widget. A run with none must not count."""
        shown = [base64.b64decode(content["data"].get("image/png", "")) for content in self.contents("display_data")]
        sent = [bytes(buffer) for message in self.messages for buffer in message["buffers"]]
        for picture in shown + sent:
            if picture.startswith(b"\x89PNG"):
                return picture
        raise RuntimeError(f"no picture came: {str(self.messages)[:2000]}")


class Kernel:
    def __init__(self, name: str, setup: str = "") -> None:
        self.manager, self.client = start_new_kernel(startup_timeout=TIMEOUT_SECONDS, kernel_name=name, stderr=subprocess.DEVNULL)
        if setup:
            self.run(setup)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)

    def request(self, kind: str, content: Json) -> Run:
        run, start = Run(), time.perf_counter()
        request = self.client.session.msg(kind, content)
        self.client.shell_channel.send(request)
        while not run.messages or run.messages[-1]["content"].get("execution_state") != "idle":
            message = self.receive(self.client.iopub_channel)
            if message["parent_header"].get("msg_id") == request["header"]["msg_id"]:
                run.messages.append(message)
        while kind.endswith("_request") and not run.messages[-1]["msg_type"].endswith("_reply"):
            message = self.receive(self.client.shell_channel)
            if message["parent_header"]["msg_id"] == request["header"]["msg_id"]:
                run.messages.append(message)
        run.seconds = time.perf_counter() - start
        for error in run.contents("error"):
            raise RuntimeError(f"{content}: {error['ename']}: {error['evalue']}")
        return run

    @staticmethod
    def receive(channel: Any) -> Json:
        message: Json = channel.get_msg(timeout=TIMEOUT_SECONDS)
        return message

    def run(self, code: str) -> Run:
        """Runs a cell, in which AMP stands for a new number each time, so that no cache can answer."""
        return self.request("execute_request", {"code": code.replace("AMP", amplitude()), "silent": False, "allow_stdin": True})

    def typical(self, code: str, seconds: float = 1.5) -> Run:
        return typical(lambda: self.run(code), seconds)

    def megabytes(self) -> float:
        """The resident memory of all the kernel's processes. What they share counts in each."""
        process = psutil.Process(getattr(self.manager.provisioner, "pid"))  # noqa: B009 (only local provisioners have it)
        return float(sum(member.memory_info().rss for member in [process, *process.children(recursive=True)]) / 1e6)


def amplitude() -> str:
    return f"{random.uniform(4, 6):.6f}"


def typical(attempt: Callable[[], Run], seconds: float = 1.5) -> Run:
    """Returns the median run of those that fit the time, and of at least three, after one to warm up.

    What takes over five seconds is run only once.
    """
    first = attempt()
    if first.seconds > 5:
        return first
    runs: list[Run] = []
    while len(runs) < 3 or sum(run.seconds for run in runs) < seconds and len(runs) < 500:
        runs.append(attempt())
    median = statistics.median_low(run.seconds for run in runs)
    return next(run for run in runs if run.seconds == median)
