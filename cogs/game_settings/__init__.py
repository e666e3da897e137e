"""The settings panel shared by tables, nights, tournaments and a server's default table."""
