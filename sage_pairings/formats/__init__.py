"""Text to curve definitions and back. A definition is plain data; nothing here builds a curve."""
