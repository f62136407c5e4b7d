"""nbgrader's settings for Go assignments. Copy this file into the course's folder."""

from traitlets.config import Config, get_config

c: Config = get_config()

# Like Python's "raise NotImplementedError()", the stub compiles in a function of any type and fails its tests.
c.ClearSolutions.code_stub = {"go": '// YOUR CODE HERE\npanic("not implemented")'}
