"""The tripledraw command, which wires the parts together."""
