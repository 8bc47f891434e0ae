#!/usr/bin/env python3
"""Builds Lifelab for this system, and packs it as a download in FOLDER."""

import argparse
import json
import os
import platform
import plistlib
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import icons
import licences

ROOT = Path(__file__).resolve().parent.parent
MANIFEST = tomllib.loads((ROOT / "Cargo.toml").read_text("utf-8"))
VERSION: str = MANIFEST["workspace"]["package"]["version"]
SYSTEMS = {"linux": "linux", "darwin": "macos", "win32": "windows"}
# For listing each system's crates.
TRIPLES = {
    "linux": "x86_64-unknown-linux-gnu",
    "macos": "aarch64-apple-darwin",
    "windows": "x86_64-pc-windows-msvc",
}
MAX_BYTES = 40_000_000
# The oldest glibc that the Linux download must run on: that of RHEL 9.
GLIBC_FLOOR = (2, 34)


def build(system: str, scratch: Path) -> Path:
    """Builds the program and returns its path.

    Only the last link differs from `cargo build --release`, so that build's work is reused.
    """
    flags = ["-Cstrip=symbols"]
    environment = dict(os.environ)
    if system == "windows":
        (scratch / "icon.res").write_bytes(icons.windows_resources())
        flags.append(f"-Clink-arg={scratch / 'icon.res'}")
        # A new Windows lacks Visual C++'s libraries.
        environment["RUSTFLAGS"] = "-Ctarget-feature=+crt-static"
    command = ["cargo", "rustc", "--release", "--locked", "-p", "lifelab", "--bin", "lifelab"]
    command += ["--message-format=json-render-diagnostics", "--", *flags]
    messages = subprocess.check_output(command, cwd=ROOT, env=environment).splitlines()
    for message in messages:
        if executable := json.loads(message).get("executable"):
            return Path(executable)
    sys.exit("Cargo built no program")


def check_glibc(binary: Path) -> None:
    """Fails if the program uses a function that is newer than GLIBC_FLOOR."""
    symbols = subprocess.check_output(["objdump", "--dynamic-syms", binary], text=True)
    too_new = []
    # A line ends like "(GLIBC_2.35) hypotf".
    for version, name in re.findall(r"GLIBC_([\d.]+)\)?\s+(\S+)", symbols):
        if tuple(map(int, version.split("."))) > GLIBC_FLOOR:
            too_new.append(f"{name} ({version})")
    if too_new:
        floor = ".".join(map(str, GLIBC_FLOOR))
        sys.exit(f"the download must run on glibc {floor}, but it needs {', '.join(too_new)}")


def lay_out_linux(binary: Path, folder: Path) -> None:
    check_glibc(binary)
    shutil.copy(binary, folder / "lifelab")
    subprocess.run(["strip", folder / "lifelab"], check=True)
    (folder / "lifelab.png").write_bytes(icons.png(256))
    for name in ("lifelab.desktop", "install"):
        shutil.copy(ROOT / "packaging" / name, folder)


def lay_out_macos(binary: Path, folder: Path) -> None:
    contents = folder / "Lifelab.app/Contents"
    for name in ("MacOS", "Resources"):
        (contents / name).mkdir(parents=True)
    shutil.copy(binary, contents / "MacOS/lifelab")
    (contents / "Resources/lifelab.icns").write_bytes(icons.icns())
    about = {
        "CFBundleExecutable": "lifelab",
        "CFBundleIconFile": "lifelab.icns",
        "CFBundleIdentifier": "lifelab.Lifelab",
        "CFBundleName": "Lifelab",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": VERSION,
        "CFBundleVersion": VERSION,
        "NSHighResolutionCapable": True,
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(about))
    if platform.system() == "Darwin":
        # macOS calls a bundle with no signature at all damaged, and offers no way to open it.
        subprocess.run(["codesign", "--force", "--sign", "-", contents.parent], check=True)


def lay_out_windows(binary: Path, folder: Path) -> None:
    shutil.copy(binary, folder / "lifelab.exe")


def pack(system: str, binary: Path, scratch: Path, destination: Path) -> Path:
    folder = scratch / f"lifelab-{VERSION}"
    shutil.copytree(ROOT / "docs", folder / "docs")
    for name in ("README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    (folder / "licences.txt").write_text(licences.text_for(TRIPLES[system]), "utf-8")
    lay_out = {"linux": lay_out_linux, "macos": lay_out_macos, "windows": lay_out_windows}
    lay_out[system](binary, folder)
    machine = platform.machine().lower().replace("amd64", "x86_64")
    stem = destination.resolve() / f"{folder.name}-{system}-{machine}"
    kind = "gztar" if system == "linux" else "zip"
    return Path(shutil.make_archive(str(stem), kind, scratch, folder.name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("--binary", type=Path, help="pack this one, and build nothing")
    parser.add_argument("--system", choices=SYSTEMS.values(), default=SYSTEMS.get(sys.platform))
    parser.add_argument("--tag", help="fail unless this tag names the package's version")
    options = parser.parse_args()
    if options.tag and options.tag != f"v{VERSION}":
        parser.error(f"the tag is {options.tag}, but Cargo.toml has version {VERSION}")
    if not options.binary and options.system != SYSTEMS.get(sys.platform):
        parser.error("another system's download needs its --binary")
    with tempfile.TemporaryDirectory() as scratch:
        binary = options.binary or build(options.system, Path(scratch))
        archive = pack(options.system, binary, Path(scratch), options.folder)
    size = archive.stat().st_size
    print(f"{archive}: {size / 1e6:.1f} MB")
    if size > MAX_BYTES:
        sys.exit(f"a download may take {MAX_BYTES / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
