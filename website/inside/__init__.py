"""The Python that runs inside Pyodide beside the package: its way in, and stand-ins for two native libraries."""
