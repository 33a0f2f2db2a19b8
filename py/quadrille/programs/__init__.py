"""Runs a console or turtle program in a page. Nothing here is public; start reading at main.py."""
