"""Scripts for maintainers. Run them from the top of the clone: python -m tools.NAME"""
