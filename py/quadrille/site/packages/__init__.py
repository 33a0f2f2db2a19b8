"""Third-party packages: choosing versions, downloading wheels, and the lock file."""
