"""All that knows Pillow: plain data in, picture out."""
