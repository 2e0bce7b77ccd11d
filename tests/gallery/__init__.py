"""Answers as students write them. Each is source code, run in a namespace of its own."""
