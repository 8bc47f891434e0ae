#!/usr/bin/env python3
"""Packs the downloads, and runs the Linux one from an empty folder.

Usage: download.py LIFELAB
"""

import os
import plistlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from desktop import Window, x_server
from PIL import Image

PACKAGE = Path(__file__).resolve().parent.parent / "packaging/package.py"


def unpacked(binary: str, system: str, scratch: Path) -> Path:
    command = [sys.executable, str(PACKAGE), "--binary", binary, "--system", system, str(scratch)]
    subprocess.run(command, check=True)
    (archive,) = scratch.glob(f"*-{system}-*")
    shutil.unpack_archive(archive, scratch / system)
    (folder,) = (scratch / system).iterdir()
    licences = (folder / "licences.txt").read_text("utf-8")
    assert "bevy_ecs" in licences and "UBUNTU FONT LICENCE" in licences
    return folder


def runs_and_installs(folder: Path, home: Path) -> None:
    run = ["./lifelab", "run", "acorn", "-g", "1e6", "--format", "json"]
    assert b'"population":633' in subprocess.check_output(run, cwd=folder, env={})
    with x_server() as display, Window(str(folder / "lifelab"), display, "glider") as window:
        icon = window.run("xprop", "-name", "Lifelab", "-len", 16, "32c", "_NET_WM_ICON")
        assert b"256, 256" in icon, icon
    environment = {"HOME": str(home), "PATH": os.environ["PATH"]}
    subprocess.run([folder / "install"], env=environment, check=True)
    entry = home / ".local/share/applications/lifelab.desktop"
    subprocess.run(["desktop-file-validate", entry], check=True)
    subprocess.run([home / ".local/bin/lifelab", "--version"], check=True)


def is_a_whole_bundle(contents: Path) -> None:
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    assert (contents / "MacOS" / about["CFBundleExecutable"]).is_file()
    assert Image.open(contents / "Resources" / about["CFBundleIconFile"]).convert().width == 512


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        runs_and_installs(unpacked(sys.argv[1], "linux", scratch), scratch / "a home")
        # Only the wrapping can be checked here, so any file will do for the program.
        is_a_whole_bundle(unpacked(__file__, "macos", scratch) / "Lifelab.app/Contents")
        assert (unpacked(__file__, "windows", scratch) / "lifelab.exe").is_file()
    print("ok: downloads")
