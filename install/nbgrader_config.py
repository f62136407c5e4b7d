"""nbgrader's settings for Go assignments. Copy this file into the course's folder."""

from typing import Any

from traitlets.config import Config, get_config

c: Config = get_config()

# Like Python's "raise NotImplementedError()", the stub compiles in a function of any type and fails its tests.
c.ClearSolutions.code_stub = {"go": '// YOUR CODE HERE\npanic("not implemented")'}


def count_logs_as_output(notebook: Any, resources: object) -> tuple[object, object]:
    """nbgrader gives no marks for a test that writes to stderr, which is where Go's println and log go."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.output_type == "stream":
                output.name = "stdout"
    return notebook, resources


c.Autograde.autograde_preprocessors.insert(1, count_logs_as_output)  # after the first, which runs the notebook
