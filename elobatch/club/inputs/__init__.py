"""Reading a club's own files: members, results, adjustments and the dates of rounds."""
