"""Plumbing that every other part uses: errors, checks of input, and safe writing of files."""
