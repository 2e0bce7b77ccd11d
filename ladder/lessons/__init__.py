"""Our content: one short file for each exercise. `contents` lists them."""
