"""The daily deals: five hands that are the same for everyone in a server, new each day."""
