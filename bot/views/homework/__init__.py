"""Homework and its marks."""
