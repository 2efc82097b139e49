# Programs to copy. tests/examples runs each of them.
