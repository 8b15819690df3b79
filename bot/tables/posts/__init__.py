"""Deciding which messages a change posts and edits."""
