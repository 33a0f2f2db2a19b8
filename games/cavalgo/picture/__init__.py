"""The scene under the pieces, composed from the seed with no browser."""
