"""Types into jupyter console on a pseudo-terminal."""

import os
import sys

import pexpect

os.environ.update(TERM="xterm", PROMPT_TOOLKIT_NO_CPR="1")
PROMPT = "\x1b[?2004h"  # the line editor turns on bracketed paste as it starts to read
console = pexpect.spawn("jupyter-console", ["--kernel=lib3d"], encoding="utf-8", timeout=90)
console.logfile_read = sys.stdout
for expected, typed in [
    (PROMPT, "func twice(n int) int {\r"),
    ("...:", "return 2 * n }\r\r"),
    # Nothing orders output and an input request, so on a busy machine the question needs time to show.
    (PROMPT, 'var n int; fmt.Print("how", " many? "); time.Sleep(time.Second); fmt.Scan(&n)\r'),
    ("how many?", "617\r"),
    (PROMPT, "twice(n)\r"),
    ("1234", ""),
    (PROMPT, "\x04"),
    ("really want to exit", "y\r"),
]:
    console.expect_exact(expected)
    console.send(typed)
console.expect(pexpect.EOF)
