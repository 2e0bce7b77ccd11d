"""A fresh kernel in a temporary folder, which cannot hang the grader or outlive it."""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import nbformat
import psutil
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

MAX_MEMORY = 1_500_000_000  # bytes
MUTE = (
    "import os, sys\nsys.stdout = sys.stderr = open(os.devnull, 'w', encoding='utf-8',"
    " errors='replace')\ndel os, sys"
)


class KernelLost(Exception):
    """The kernel is of no further use. The message says why."""


class ThisPython(AsyncKernelManager):
    """Whatever kernel a notebook names, run it with the Python that has this package."""

    @property
    def kernel_spec(self) -> KernelSpec:
        launch = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=[*launch, "--HistoryManager.enabled=False"], language="python")


class Kernel(NotebookClient):
    def output(self, *message: Any) -> None:
        """Outputs are not graded, and a flood of them would fill the memory."""

    def handle_comm_msg(self, *message: Any) -> None:
        """Nor are widgets."""

    async def run(self, code: str, seconds: int) -> str:
        """Run some code. Returns its error in a few words, or "" if it had none."""
        self.timeout = seconds
        try:
            await self.async_execute_cell(nbformat.v4.new_code_cell(code), 0)
        except CellExecutionError as error:
            if error.ename == "StdinNotImplementedError":
                return "it calls input()"
            return f"{error.ename}: {error.evalue}"[:120]
        except CellTimeoutError:
            raise KernelLost(f"did not finish in {seconds} s") from None
        except DeadKernelError:
            if (task := asyncio.current_task()) and task.cancelling():  # nbclient hides a Ctrl+C.
                raise asyncio.CancelledError from None
            raise KernelLost("killed the kernel, or used too much memory") from None
        return ""


async def watch_memory(process: psutil.Process) -> None:
    with suppress(psutil.Error):
        while process.memory_info().rss < MAX_MEMORY:
            await asyncio.sleep(0.1)
        process.kill()


@asynccontextmanager
async def fresh_kernel(folder: Path) -> AsyncIterator[Kernel]:
    manager = ThisPython()
    env = {name: value for name, value in os.environ.items() if name != "NBGRADER_EXECUTION"}
    await manager.start_kernel(
        cwd=str(folder),
        env=env | {"MPLBACKEND": "agg"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    process = psutil.Process(manager.provisioner.pid)  # type: ignore[union-attr]
    watchman = asyncio.create_task(watch_memory(process))
    kernel = Kernel(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()]), km=manager)
    try:
        await kernel.async_start_new_kernel_client()
        await kernel.run(MUTE, 60)
        yield kernel
    finally:
        watchman.cancel()
        with suppress(psutil.Error):
            for child in process.children(recursive=True):
                child.kill()
        if kernel.kc:
            kernel.kc.stop_channels()
        await manager.shutdown_kernel(now=True)
