"""Start the real programs. Where one is missing its tests skip, except in CI."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

MEDIAWIKI = Path("/usr/share/mediawiki")


def require(found, what):
    if not found:
        (pytest.fail if os.environ.get("PINSAPA_ALL_PROGRAMS") else pytest.skip)(
            f"{what} is missing; see .ci/run"
        )
    return found


def program(name):
    return require(shutil.which(name), name)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(command, ready_url, **options):
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options
    ) as process:
        try:
            for _ in range(600):
                with suppress(httpx.TransportError):
                    if httpx.get(ready_url, trust_env=False, timeout=30).is_success:
                        break
                assert process.poll() is None, f"{command[0]} stopped"
                time.sleep(0.1)
            yield process
        finally:
            process.terminate()


@contextmanager
def llama_server(threads=2):
    model, port = require(os.environ.get("PINSAPA_TEST_GGUF"), "PINSAPA_TEST_GGUF"), free_port()
    command = [
        program("llama-server"),
        "-m",
        model,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "-c",
        "2048",
        "-t",
        str(threads),
    ]
    with serving(command, f"http://127.0.0.1:{port}/health") as process:
        yield f"http://127.0.0.1:{port}", process


@contextmanager
def mediawiki(folder, pages, extensions="TextExtracts,Cite"):
    php, port = program("php"), free_port()
    require(MEDIAWIKI.exists(), "MediaWiki")
    url, settings = f"http://127.0.0.1:{port}", folder / "LocalSettings.php"
    environment = os.environ | {"MW_CONFIG_FILE": str(settings)}

    def maintain(script, *arguments, text=""):
        command = [php, MEDIAWIKI / "maintenance" / script, *arguments]
        subprocess.run(
            command, input=text.encode(), env=environment, check=True, capture_output=True
        )

    maintain(
        "install.php",
        "--dbtype",
        "sqlite",
        "--dbpath",
        folder,
        "--confpath",
        folder,
        "--lang",
        "es",
        "--extensions",
        extensions,
        "--server",
        url,
        "--scriptpath",
        "",
        "--pass",
        "only-for-the-tests",
        "Wiki",
        "Admin",
    )
    for title, text in pages.items():
        maintain("edit.php", title, text=text)
    maintain("runJobs.php")
    with serving(
        [php, "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI],
        f"{url}/api.php?format=json&action=query",
        env=environment,
    ):
        yield f"{url}/api.php"
