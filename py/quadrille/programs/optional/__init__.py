"""What only some programs need. The build names these modules, and main.py installs them."""
