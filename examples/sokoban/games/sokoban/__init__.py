"""Sokoban: push every crate onto a goal."""
