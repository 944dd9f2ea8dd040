"""From the files that the user gave to a rated period. `pipeline.run` shows the whole way."""
