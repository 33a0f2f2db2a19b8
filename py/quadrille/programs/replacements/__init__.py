"""Modules that need a desktop, made anew for a page. A program imports each by its own name."""
