"""`gridlens serve`."""

import sys
from pathlib import Path
from typing import Any

import click

from gridlens.cli.exits import FAILED, INTERRUPTED
from gridlens.cli.options import jobs_option

_EPILOG = """\b
Examples:
  gridlens serve
  gridlens serve --lan
  gridlens serve --host 0.0.0.0 --port 8443 --cert chain.pem --key key.pem
"""
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(epilog=_EPILOG)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="0 for any free port.")
@click.option("--host", metavar="ADDRESS", help="Where to listen. [default: 127.0.0.1; with --lan, 0.0.0.0]")
@click.option("--allow-host", multiple=True, metavar="NAME", help="On loopback, also answer to this name, for a proxy.")
@click.option("--lan", is_flag=True, help="Serve HTTPS to the local network, and print a QR code for a phone.")
@click.option("--cert", type=_FILE, help="Serve HTTPS with this PEM certificate. --lan otherwise makes its own.")
@click.option("--key", type=_FILE, help="The certificate's private key, if it is in a file of its own.")
@jobs_option
@click.option("--queue", type=click.IntRange(min=0), default=64, metavar="N", help="How many requests may wait.")
def serve(**options: Any) -> None:
    """Start the web app and its HTTP API."""
    from gridlens.web.launch import launch
    from gridlens.web.network import StartError

    if options["key"] and not options["cert"]:
        raise click.UsageError("--key needs its certificate. Give that with --cert.")
    try:
        sys.exit(INTERRUPTED if launch(**options) else 0)
    except StartError as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(FAILED)
