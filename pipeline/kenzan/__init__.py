"""Kenzan restores, checks and publishes worked mathematics."""
