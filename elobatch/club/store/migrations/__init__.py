"""The steps from each released version of the ledger to the next: SQL scripts, and what SQL cannot do."""
