"""The Python interface: a thin front on the library, as the command is."""
