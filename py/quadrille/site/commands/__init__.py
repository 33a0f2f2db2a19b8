"""What each command does. cli.py chooses among them."""
