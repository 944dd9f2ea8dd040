"""The app: a front on the library for the user's own browser, as `cli` is for a terminal."""
