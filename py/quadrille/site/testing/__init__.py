"""What the pytest fixtures in pytest_plugin.py are made of."""
