"""Choosing, compiling and packing the Python that a page needs."""
