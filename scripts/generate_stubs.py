"""Writes the Python stubs for `protos/` under the folder given. `make stubs` runs it."""

import os
import sys
from importlib import metadata, resources
from pathlib import Path

from grpc_tools import protoc

# Stubs demand at least their generator's runtime, so an old generator keeps them portable.
GENERATOR_VERSION = "1.71.2"
PROTOS = Path(__file__).parent.parent / "protos"


def main(output: Path) -> None:
    if (found := metadata.version("grpcio-tools")) != GENERATOR_VERSION:
        sys.exit(f"grpcio-tools {GENERATOR_VERSION} is needed, not {found}: run `make stubs`")
    # protoc finds mypy-protobuf's plugins on PATH.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    includes = [f"-I{PROTOS}", f"-I{resources.files('grpc_tools') / '_proto'}"]
    for pattern, plugins in [
        ("*.proto", ["python", "pyi"]),
        ("*_service.proto", ["grpc_python", "mypy_grpc"]),
    ]:
        outputs = [f"--{plugin}_out={output}" for plugin in plugins]
        if protoc.main(["protoc", *includes, *outputs, *map(str, sorted(PROTOS.rglob(pattern)))]):
            sys.exit("protoc failed")
    package = output / "eq_negotiator" / "v1"
    (package / "__init__.py").write_text('"""Generated from protos/ by `make stubs`."""\n')
    (package / "py.typed").touch()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
