"""One short file for each exercise. Every module here is loaded, and registers its own."""
