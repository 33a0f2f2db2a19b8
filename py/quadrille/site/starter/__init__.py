"""Starter: light every lantern."""
