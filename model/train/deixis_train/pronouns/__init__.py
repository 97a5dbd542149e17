"""Trains the pronoun model. docs/pronoun-model.md says how to run it."""
