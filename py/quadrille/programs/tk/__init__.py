"""The part of Tk that lies beneath turtle.py. It is imported by way of replacements/tkinter/."""
