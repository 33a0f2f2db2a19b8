"""What every step of the build uses: errors, paths, texts and files."""
