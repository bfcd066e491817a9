"""Poisons, infections and diseases."""
