"""Reads a folder of notebooks: its exercises, points, written questions, settings and words."""
