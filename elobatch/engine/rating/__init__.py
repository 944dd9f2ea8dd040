"""Giving a rating system its players, ratings and games, and collecting its figures."""
