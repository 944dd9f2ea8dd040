"""The process that reads workbooks for `containers.workbooks`. It loads no NumPy, so it starts at once."""
