"""nbgrader's settings for Go assignments. Copy this file into the course's folder."""

from traitlets.config import Config, get_config

c: Config = get_config()

# Like Python's "raise NotImplementedError()", the stub compiles in a function of any type and fails its tests.
c.ClearSolutions.code_stub = {"go": '// YOUR CODE HERE\npanic("not implemented")'}


def count_logs_as_output(cell: dict[str, list[dict[str, object]]], **_: object) -> None:
    """nbgrader gives no marks for a test that writes to stderr, which is where Go's println and log go."""
    for output in cell["outputs"]:
        if output["output_type"] == "stream":
            output["name"] = "stdout"


c.Execute.on_cell_executed = count_logs_as_output
