"""The treasure house."""
