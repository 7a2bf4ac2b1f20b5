"""The `paipu` command: parse, call the library, print."""
