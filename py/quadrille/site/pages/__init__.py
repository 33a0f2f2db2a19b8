"""Making the pages and the files that they name."""
