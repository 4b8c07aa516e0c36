"""`make bundle`: the folder that Lambda runs, built with no Docker.

It runs under Lambda's version of Python, the only one that can write bytecode for it.
"""

import argparse
import compileall
import shutil
import subprocess
import sys
from pathlib import Path
from py_compile import PycInvalidationMode

from infra import CHECKOUT

PYTHON = (3, 13)
LAMBDA_PLATFORM = "aarch64-manylinux_2_34"  # Amazon Linux 2023 on arm64.
AWS_SERVICES = {"dynamodb", "secretsmanager"}
UNUSED_REPORTLAB = ("fonts", "graphics", "pdfgen", "platypus")  # We use only its reader of font files.


def build(output: Path, platform: str | None) -> None:
    """With no `platform`, the bundle runs on this machine."""
    _install_libraries(output, platform)
    _drop_unused(output)
    caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(CHECKOUT / "functions/bingo", output / "bingo", ignore=caches)
    for folder in (
        "content",
        "theme/dist",
        "theme/fonts",
        "theme/static",
        "theme/templates",
    ):  # Where bingo.paths looks for them.
        shutil.copytree(CHECKOUT / folder, output / "bingo/_project" / folder)
    # Lambda can't write bytecode, so it is compiled here. A zip loses the files' times, so Python is told
    # not to check the bytecode against them.
    unchecked = PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir(output, ddir="/var/task", quiet=1, invalidation_mode=unchecked):
        sys.exit("bundle: a module did not compile.")


def _install_libraries(output: Path, platform: str | None) -> None:
    command = [f"{CHECKOUT}/.tools/bin/uv", "pip", "install", "--quiet", "--python", sys.executable]
    command += ["--requirement", f"{CHECKOUT}/requirements-lambda.lock", "--require-hashes"]
    command += ["--only-binary", ":all:", "--link-mode", "copy", "--target", str(output)]
    if subprocess.run(command + (["--python-platform", platform] if platform else [])).returncode:
        sys.exit("bundle: the libraries did not install.")


def _drop_unused(output: Path) -> None:
    """It also drops bin/ and the RECORD files, whose local paths would make every build differ."""
    services = [path for path in (output / "botocore/data").iterdir() if path.is_dir()]
    unused = [path for path in services if path.name not in AWS_SERVICES]
    unused += [output / "reportlab" / name for name in UNUSED_REPORTLAB]
    for folder in (output / "bin", *unused):
        shutil.rmtree(folder)
    for record in output.glob("*.dist-info/RECORD"):
        record.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bundle", description="Build the Lambda bundle.")
    parser.add_argument("output", type=Path, help="a new or empty folder")
    parser.add_argument("--native", action="store_true", help="for this machine instead of Lambda's arm64")
    parser.add_argument("--any-python", action="store_true", help="for a rehearsal: Lambda may not run it")
    arguments = parser.parse_args()
    if sys.version_info[:2] != PYTHON and not arguments.any_python:
        parser.error("this is not the Python that Lambda runs; use `make bundle`")
    if arguments.output.is_file() or any(arguments.output.glob("*")):
        parser.error(f"{arguments.output} is not an empty folder")
    build(arguments.output, None if arguments.native else LAMBDA_PLATFORM)


if __name__ == "__main__":
    main()
