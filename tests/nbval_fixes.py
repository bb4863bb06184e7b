"""Makes nbval pass a cell straight after refresh has stored it."""

from nbval.kernel import RunningKernel
from nbval.plugin import IPyNbCell

_compare = IPyNbCell.compare_outputs


def execute_with_history(self, cell_input, allow_stdin=None):
    """IPython looks for a final ; in its history, which nbval would leave empty."""
    return self.kc.execute(cell_input, allow_stdin=allow_stdin, stop_on_error=False)


def compare_without_stored_stderr(self, test, ref, skip_compare=None):
    """Warnings and progress bars differ from run to run. One that was not stored still fails."""
    if any(output.get("name") == "stderr" for output in ref):
        test, ref = ([out for out in outs if out.get("name") != "stderr"] for outs in (test, ref))
    return _compare(self, test, ref, skip_compare)


RunningKernel.execute_cell_input = execute_with_history
IPyNbCell.compare_outputs = compare_without_stored_stderr
