"""HTTPS, with the user's certificate or one made for this run."""

import os
import ssl
import tempfile
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple, NoReturn

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from gridlens.web.network import StartError

_LIFETIME = timedelta(days=365)  # Apple's systems refuse much longer ones outright
_CLOCK_ERROR = timedelta(days=1)


class Identity(NamedTuple):
    context: ssl.SSLContext
    certificate: x509.Certificate

    @property
    def fingerprint(self) -> str:
        return self.certificate.fingerprint(hashes.SHA256()).hex(":").upper()


def load_identity(certificate_file: Path, key_file: Path | None) -> Identity:
    """Without `key_file`, the key must be in the certificate's file."""

    def refuse_password() -> NoReturn:  # OpenSSL would wait at a prompt
        raise StartError("The key is encrypted. Save it without a password: openssl pkey -in KEY -out NEW_KEY")

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        certificate = x509.load_pem_x509_certificate(certificate_file.read_bytes())
        context.load_cert_chain(certificate_file, key_file, refuse_password)
    except ssl.SSLError as error:
        raise StartError("The certificate's private key is missing or doesn't match. Give it with --key.") from error
    except ValueError as error:
        raise StartError("--cert holds no certificate. Give a PEM file, which has BEGIN CERTIFICATE.") from error
    except OSError as error:
        raise StartError(f"The certificate or its key can't be read: {error.strerror}. Check both paths.") from error
    if certificate.not_valid_after_utc < datetime.now(UTC):
        raise StartError(f"The certificate expired on {certificate.not_valid_after_utc:%Y-%m-%d}. Renew it.")
    return Identity(context, certificate)


def self_signed_identity(hosts: Iterable[str]) -> Identity:
    key = ec.generate_private_key(ec.SECP256R1())
    certificate = sign_certificate(key, hosts, datetime.now(UTC) - _CLOCK_ERROR)
    # `ssl` loads keys only from files, so this one touches the disk under a password that never does.
    password = os.urandom(32).hex().encode()
    locked_key = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(password)
    )
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "identity.pem")
            path.write_bytes(certificate.public_bytes(serialization.Encoding.PEM) + locked_key)
            context.load_cert_chain(path, password=password)
    except OSError as error:
        raise StartError("Making a certificate needs a temporary folder. Set TMPDIR, or give --cert.") from error
    return Identity(context, certificate)


def sign_certificate(key: ec.EllipticCurvePrivateKey, hosts: Iterable[str], start: datetime) -> x509.Certificate:
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "gridlens")])
    return (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName(map(_alternative_name, dict.fromkeys(hosts))), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())
