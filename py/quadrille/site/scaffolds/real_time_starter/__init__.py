"""Starter: catch the sparks, and keep out of the rain."""
