"""What a school installs has everything that it needs."""

import asyncio
import shutil
import subprocess
import sys
import zipfile

from tests.school import ROOT


async def test_the_wheel_holds_every_file_and_searches_outside_the_checkout(
    idle_school, encoders, tmp_path
):
    source = shutil.copytree(
        ROOT,
        tmp_path / "source",
        ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"),
    )
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", source],
        check=True,
        capture_output=True,
    )
    wheel = zipfile.ZipFile(next((source / "dist").glob("*.whl")))
    shipped = {
        path.relative_to(source).as_posix()
        for part in ("bot", "handlers")
        for path in (source / part).rglob("*.*")
    }
    assert shipped <= set(wheel.namelist())

    wheel.extractall(tmp_path / "installed")
    idle_school.overrides["PYTHONPATH"] = str(tmp_path / "installed")
    with idle_school.process("busca", "agua") as process:
        assert await asyncio.to_thread(process.wait, 300) == 0
    assert "H₂O" in idle_school.console
