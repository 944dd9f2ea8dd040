"""What the text of one cell says: a rating, a date, a result, a time control."""
