"""scikit-build-core, after a check that names the system packages which are missing."""

import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from scikit_build_core import build

build_sdist = build.build_sdist
get_requires_for_build_sdist = build.get_requires_for_build_sdist
get_requires_for_build_wheel = build.get_requires_for_build_wheel
prepare_metadata_for_build_wheel = build.prepare_metadata_for_build_wheel


def build_wheel(*arguments: Any, **options: Any) -> str:
    has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    job = "library" if has_headers else "library-and-headers"
    if subprocess.run(["bash", "scripts/install-packages", job, "--only-say"], check=False).returncode != 0:
        raise SystemExit(1)
    return str(build.build_wheel(*arguments, **options))
