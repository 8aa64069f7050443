"""The rules that read a message. Only the reader uses them."""
