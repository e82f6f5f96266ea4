"""A server in a process of its own, with its data on the checkout's disk."""

import asyncio
import os
import resource
import socket
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .crowd import KEY, Line
from .table import ROOT

HUB = "tanteo_hub serve --host 127.0.0.1 --port {port} --data {folder}"
RELAY = "tests.bench.relay {folder} {port}"
_PATIENCE_S = 240


def on_disk():
    """Not in /tmp, which may be memory, where an fsync costs nothing."""
    (ROOT / "build").mkdir(exist_ok=True)
    return TemporaryDirectory(prefix="bench-", dir=ROOT / "build")


def _slow_disk(folder):
    library = Path(folder, "slow_disk.so")
    source = Path(__file__).with_name("slow_disk.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
    return {"LD_PRELOAD": str(library)}


@asynccontextmanager
async def serving(command, data=None, slow_disk=False):
    """Gives its process's id, its port, and the organiser's line to it."""
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with on_disk() as folder:
        words = [word.format(folder=data or folder, port=port) for word in command.split()]
        process = subprocess.Popen(
            [sys.executable, "-m", *words],
            cwd=ROOT,
            env={**os.environ, "TANTEO_KEY": KEY, **(_slow_disk(folder) if slow_disk else {})},
            stdout=subprocess.DEVNULL,
        )
        try:
            async with asyncio.timeout(_PATIENCE_S):
                desk = await _reach(port, process)
                yield process.pid, port, desk
                desk.transport.abort()
        finally:
            process.kill()
            process.wait()


async def _reach(port, process):
    while process.poll() is None:
        try:
            return await Line.to(port)
        except ConnectionRefusedError:
            await asyncio.sleep(0.01)
    raise ChildProcessError(f"the server ended with status {process.returncode}")
