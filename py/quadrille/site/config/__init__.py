"""Reading and checking what authors write: settings, and which of their files count."""
