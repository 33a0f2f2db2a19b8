"""The part of Tk that lies beneath turtle.py. names.py is what it imports as `tkinter`."""
