"""What the ledger keeps of each person: a lasting key, groups, and whether they are hidden."""
