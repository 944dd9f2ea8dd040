"""What stops an update, and which of its warnings are new."""
