"""The Jupyter project's own tests of a kernel, with a sample for each."""

import unittest

import jupyter_kernel_test


class Protocol(jupyter_kernel_test.KernelTests):
    kernel_name = "lib3d"
    language_name = "go"
    file_extension = ".go"
    code_hello_world = 'fmt.Println("hello, world")'
    code_stderr = 'fmt.Fprintln(os.Stderr, "careful")'
    completion_samples = ({"text": "math.Hyp", "matches": {"Hypot"}},)
    complete_code_samples = ("1", "x := 2", "func f() {\n}\n")
    incomplete_code_samples = ("func f() {", "x := 1 +", "s := `raw")
    invalid_code_samples = ("x := := 1",)
    code_page_something = "?math.Sqrt"
    code_generate_error = 'panic("on purpose")'
    code_execute_result = ({"code": "6*7", "result": "42"}, {"code": "1 < 2", "result": "true"})
    code_display_data = (
        {"code": 'lib3d.Plot("x*y")', "mime": "image/png"},
        {"code": 'notebook.Show(notebook.HTML("<b>bold</b>"))', "mime": "text/html"},
    )
    code_history_pattern = "6?7*"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "math.Sqrt"
    code_clear_output = "notebook.Clear()"


class Welcome(jupyter_kernel_test.IopubWelcomeTests):
    kernel_name = "lib3d"
    support_iopub_welcome = True


if __name__ == "__main__":
    unittest.main()
