"""Makes a plain `pytest --nbval notebooks` pass what refresh has stored, on any computer."""

from importlib import import_module
from pathlib import Path

from nbval.kernel import RunningKernel
from nbval.plugin import IPyNbCell

_compare = IPyNbCell.compare_outputs


def pytest_configure(config):
    options = config.option
    if not options.nbval_sanitize_with:
        options.nbval_sanitize_with = Path(__file__).parent / "etc/nbval.cfg"
    options.nbval_current_env = not options.nbval_kernel_name
    import_module("matplotlib.font_manager")  # Its first import can print a note into a cell.


def execute_with_history(self, cell_input, allow_stdin=None):
    """IPython looks for a final ; in its history, which nbval would leave empty."""
    return self.kc.execute(cell_input, allow_stdin=allow_stdin, stop_on_error=False)


def compare_without_stored_stderr(self, test, ref, skip_compare=None):
    """Warnings and progress bars differ from run to run. One that was not stored still fails."""
    if any(output.get("name") == "stderr" for output in ref):
        test = [output for output in test if output.get("name") != "stderr"]
        ref = [output for output in ref if output.get("name") != "stderr"]
    return _compare(self, test, ref, skip_compare)


RunningKernel.execute_cell_input = execute_with_history
IPyNbCell.compare_outputs = compare_without_stored_stderr
