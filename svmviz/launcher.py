"""The `svmviz` command."""

import argparse
import gc
import signal
from pathlib import Path

from svmviz.text import tr


def entry_script() -> Path:
    """app.py is inside the package in a wheel, and beside it in a clone."""
    package = Path(__file__).parent
    installed = package / "_app" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(tr("a port is a whole number up to 65535"))
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="svmviz", description=tr("A live playground for support vector machines.")
    )
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help=tr("a table to open: CSV, TSV, text, xlsx or LIBSVM"),
    )
    parser.add_argument("--port", type=port_number, help=tr("default: 8501, or the next free one"))
    parser.add_argument(
        "--host", default="127.0.0.1", help=tr("use 0.0.0.0 to serve other computers too")
    )
    parser.add_argument("--no-browser", action="store_true", help=tr("do not open a browser"))
    options = parser.parse_args()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C should not print a traceback
    if options.file:
        from svmviz.ui.importing.launched import hold  # slow, and --help should be quick

        try:
            hold(options.file)
        except ValueError as error:
            parser.exit(1, f"svmviz: {error}\n")

    gc.disable()  # until the server is ready
    from streamlit.web import cli

    flags = [f"--server.address={options.host}", f"--server.headless={options.no_browser}"]
    if options.port is not None:
        flags.append(f"--server.port={options.port}")
    cli.main(["run", str(entry_script()), *flags], prog_name="streamlit")
