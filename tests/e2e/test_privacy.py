"""Nothing leaves for an address that the school did not set, not even from native code."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from tests.e2e.programs import free_port, program
from tests.school import ROOT, TEACHER, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs strace")

SWITCHES = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "OTEL_SDK_DISABLED")


def traced(trace):
    """With -D the process that we start and stop is Python itself."""
    calls = "trace=connect,sendto,sendmsg,sendmmsg"
    options = ("-D", "-f", "--seccomp-bpf", "-s0", "-e", calls, "-o", trace)
    return (program("strace"), *options, sys.executable)


def destinations(trace):
    """A DNS look-up shows as port 53, or as a call to systemd's resolver."""
    calls = trace.read_text()
    addresses = re.findall(r'_port=htons\((\d+)\)[^"]*"([^"]+)"', calls)
    resolvers = re.findall(r"/run/systemd/resolve/[\w.]+", calls)
    return {f"http://{host}:{port}" for port, host in addresses} | set(resolvers)


@pytest.fixture
def unconfigured():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{closed.getsockname()[1]}"


def test_importing_the_package_overrules_a_machine_that_wants_telemetry():
    script = f"import os, bot; print(*map(os.environ.get, {SWITCHES}))"
    environment = os.environ | dict.fromkeys(SWITCHES, "0")
    said = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=ROOT)
    assert said.split() == [b"1", b"1", b"true"]


def test_the_trace_sees_a_native_threads_connections_and_datagrams(tmp_path, unconfigured):
    for act in ("socket().connect_ex(to)", "socket(type=SOCK_DGRAM).sendto(b'', to)"):
        script = (
            "from socket import *; from threading import Thread\n"
            f"to = '127.0.0.1', {httpx.URL(unconfigured).port}\n"
            f"Thread(target=lambda: {act}).start()"
        )
        subprocess.run([*traced(tmp_path / "trace"), "-c", script], check=True)
        assert destinations(tmp_path / "trace") == {unconfigured}


async def test_a_whole_run_reaches_only_the_configured_addresses_and_leaves_no_device_id(
    idle_school, encoders, tmp_path, monkeypatch, unconfigured
):
    school, trace, home, port = idle_school, tmp_path / "trace", tmp_path / "home", free_port()
    (cache := home / ".cache" / "pinsapa").mkdir(parents=True)
    (cache / "models").symlink_to(encoders.cache)
    # The bot must set the switches itself, and onnxruntime keeps quiet where it sees a CI.
    for name in os.environ.keys() - {"PATH", "LANG", "LD_LIBRARY_PATH", "PYTEST_CURRENT_TEST"}:
        monkeypatch.delenv(name)
    school.overrides |= {
        "HOME": str(home),
        "TMPDIR": str(home),
        "WEB_PORT": str(port),
        # Should telemetry come back, it ends at this port and shows in the trace.
        "https_proxy": unconfigured,
        "http_proxy": unconfigured,
        "no_proxy": "127.0.0.1",
        "FASTAPI_OTEL_AUTO_CONFIGURE": "true",
        "OTEL_EXPORTER_OTLP_ENDPOINT": unconfigured,
    }
    chat = school.telegram.chats[TEACHER]
    with school.process(program=(*traced(trace), "-m", "bot")) as process:
        school.telegram.say(TEACHER, "/busca agua")
        await until(lambda: any("H₂O" in sent.text for sent in chat))
        school.telegram.say(TEACHER, "/juzga Mates | ¿Qué es un eje? | Una recta")
        await until(lambda: "Orientativo" in chat[-1].text)
        async with httpx.AsyncClient(trust_env=False, follow_redirects=True) as browser:
            assert "Pinsapa" in (await browser.get(f"http://127.0.0.1:{port}/")).text
        process.send_signal(signal.SIGINT)  # A clean stop, which is when telemetry is flushed.
        assert await asyncio.to_thread(process.wait, 30) == 0

    reached = destinations(trace)
    needed = {school.telegram.url, school.wikipedia.url, school.lmstudio.url}
    assert needed <= reached <= needed | {school.vikidia.url}
    assert set(home.rglob("*")) == {cache.parent, cache, cache / "models"}
