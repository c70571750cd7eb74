"""TeX as text: tokens and macros, shared by the reader, the checker and the writers."""
