"""`python -m gridlens`."""

from gridlens.cli import main

if __name__ == "__main__":
    main()
