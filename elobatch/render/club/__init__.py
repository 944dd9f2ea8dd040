"""What a club publishes and prints."""
