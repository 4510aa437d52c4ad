"""The web app. One process speaks HTTP, and worker processes do all reading and solving."""
