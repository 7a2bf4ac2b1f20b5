"""Pages that work offline: one file each, with no script and no request."""
