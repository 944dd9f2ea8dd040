"""Rate and Mend: some files, what the user has said about them, and the result."""
