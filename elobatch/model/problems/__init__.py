"""What is wrong with the input: as values, in words, and with its remedies."""
