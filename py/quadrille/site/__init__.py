"""The site builder. It is private: its commands are the public surface."""
