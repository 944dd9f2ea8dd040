"""The results of rating: a period's rows and reasons, and a club's lists and seasons."""
