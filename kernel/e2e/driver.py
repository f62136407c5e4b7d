"""Lets the Go tests use the real jupyter_client: one JSON command a line in, one JSON answer a line out."""

import base64
import json
import os
import queue
import sys
from typing import Any

from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.manager import KernelManager

Json = dict[str, Any]
STARTUP_SECONDS = 120


class Kernel:
    """One kernel and a client connected to it. Each public method is a command."""

    def __init__(self, name: str, directory: str, transport: str, scheme: str, unsigned: bool, variables: dict[str, str] | None) -> None:
        self.manager = KernelManager(kernel_name=name or "lib3d", transport=transport or "tcp")
        if transport == "ipc":
            self.manager.ip = os.path.join(directory, "ipc")
        self.manager.session.signature_scheme = scheme or "hmac-sha256"
        if unsigned:
            self.manager.session.key = b""
        self.manager.start_kernel(cwd=directory, stdout=sys.stderr, env={**os.environ, **(variables or {})})
        self.client: BlockingKernelClient = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(STARTUP_SECONDS)

    def describe(self) -> Json:
        return {"pid": getattr(self.manager.provisioner, "pid", 0), "connectionFile": self.manager.connection_file}

    def send(self, channel: str, kind: str, content: Json, metadata: Json | None, buffers: list[str] | None) -> str:
        message = self.client.session.msg(kind, content, metadata=metadata or {})
        socket = getattr(self.client, f"{channel}_channel").socket
        self.client.session.send(socket, message, buffers=[base64.b64decode(buffer) for buffer in buffers or []])
        return str(message["header"]["msg_id"])

    def receive(self, channel: str, seconds: float) -> Json | None:
        try:
            message = getattr(self.client, f"{channel}_channel").get_msg(timeout=seconds)
        except queue.Empty:
            return None
        return {
            "type": message["msg_type"],
            "parent": message["parent_header"].get("msg_id", ""),
            "content": message["content"],
            "metadata": message["metadata"],
            "buffers": [base64.b64encode(buffer).decode() for buffer in message["buffers"]],
        }

    def interrupt(self) -> None:
        self.manager.interrupt_kernel()

    def signal(self, number: int) -> None:
        self.manager.signal_kernel(number)

    def restart(self) -> None:
        self.manager.restart_kernel()
        self.client.wait_for_ready(STARTUP_SECONDS)

    def shutdown(self) -> None:
        self.client.stop_channels()
        if self.manager.has_kernel:
            self.manager.shutdown_kernel()


def main() -> None:
    kernels: dict[str, Kernel] = {}
    answer: Json
    for line in sys.stdin.buffer:
        request = json.loads(line)
        name, command, arguments = request["kernel"], request["command"], request["arguments"] or {}
        try:
            if command == "start":
                kernels[name] = Kernel(**arguments)
                answer = {"result": kernels[name].describe()}
            else:
                answer = {"result": getattr(kernels[name], command)(**arguments)}
        except Exception as error:  # noqa: BLE001 (the test that asked reports it)
            answer = {"failure": repr(error)}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
