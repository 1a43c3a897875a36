"""Every benchmark of speed and peak memory, each in a process of its own. Run it on a quiet machine."""

import subprocess
import sys

PARTS = ("main_job", "engine", "large", "scaling", "case", "fetch", "workbench")


def main() -> None:
    failed = []
    for part in PARTS:
        print(f"## benchmarks.{part}\n", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{part}"]).returncode:
            failed.append(part)
    if failed:
        raise SystemExit(f"Failed, or missed a target: {', '.join(failed)}")


if __name__ == "__main__":
    main()
