"""What a club keeps on disk: its folder, its ledger and its lists."""
