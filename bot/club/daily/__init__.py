"""The same five deals for everyone in a server, new each day."""
