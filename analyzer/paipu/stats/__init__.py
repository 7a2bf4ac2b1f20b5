"""Statistics: one module a topic, one function a table. Frames in, frames out."""
