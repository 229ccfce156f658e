"""`make wheels`: the dependencies install with no compiler, on each system and each Python that the README names."""

import re
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
SYSTEMS = {
    "x86_64-pc-windows-msvc": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-apple-darwin": PYTHONS[:3],  # Numba's last wheels for Intel Macs are older than Python 3.14
    "x86_64-manylinux_2_28": PYTHONS,
}


def resolves(uv: str, system: str, python: str) -> bool:
    command = [uv, "pip", "compile", str(PROJECT), "--python-platform", system, "--python-version", python]
    command += ["--only-binary", ":all:", "--prerelease", "disallow", "--no-python-downloads"]
    command += ["--extra", "dask", "--extra", "parquet"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    numba = re.search(r"^numba==\S+", done.stdout, re.MULTILINE)
    print(f"{system:24} {python}  {numba[0] if numba else done.stderr}")
    return done.returncode == 0


def main(uv: str = "uv") -> int:
    failures = [python for system, pythons in SYSTEMS.items() for python in pythons if not resolves(uv, system, python)]
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
