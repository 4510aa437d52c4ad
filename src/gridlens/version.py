"""The release, for the build, the command, the server and downloads."""

__version__ = "0.1.0"
