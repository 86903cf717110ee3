"""Sizes of shapes."""
