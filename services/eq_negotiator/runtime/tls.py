"""TLS toward callers, mutual TLS between services, and the refusal to listen without them."""

import ssl
from dataclasses import dataclass
from pathlib import Path

import grpc

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import read_bytes
from eq_negotiator.runtime.addresses import is_loopback
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.runtime.watched_files import Watched


@dataclass(frozen=True)
class Pems:
    cert: bytes
    key: bytes
    ca: bytes | None


@dataclass(frozen=True)
class TlsFiles:
    cert: Path
    key: Path
    # Whoever is at the other end must show a certificate that this authority signed.
    ca: Path | None

    def watched(self) -> Watched[Pems]:
        return Watched([self.cert, self.key, *filter(None, [self.ca])], self.read)

    def read(self) -> Pems:
        """Checked here because gRPC only logs a bad file, and a rotation can be half done."""
        ca = read_bytes(self.ca) if self.ca else None
        pems = Pems(read_bytes(self.cert), read_bytes(self.key), ca)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            context.load_cert_chain(self.cert, self.key, password="")
        except OSError as error:
            raise InputError(
                f"{self.cert} and {self.key} are not a PEM certificate and its unencrypted key"
            ) from error
        try:
            if self.ca:
                context.load_verify_locations(self.ca)
        except OSError as error:
            raise InputError(f"{self.ca} holds no PEM certificate") from error
        return pems


def mesh_files(settings: Settings) -> TlsFiles | None:
    cert, key, ca = settings.mesh_cert, settings.mesh_key, settings.mesh_ca
    if cert and key and ca:
        return TlsFiles(cert, key, ca)
    if cert or key or ca:
        raise InputError("set all of EQN_MESH_CERT, EQN_MESH_KEY and EQN_MESH_CA, or none")
    return None


def server_files(name: ServiceName, settings: Settings) -> TlsFiles | None:
    """Callers and services have separate authorities, so that no caller can pose as a service."""
    if name != ServiceName.NEGOTIATION:
        return mesh_files(settings)
    if settings.tls_cert and settings.tls_key:
        return TlsFiles(settings.tls_cert, settings.tls_key, settings.tls_client_ca)
    if settings.tls_cert or settings.tls_key or settings.tls_client_ca:
        raise InputError("TLS needs both EQN_TLS_CERT and EQN_TLS_KEY")
    return None


def check_is_protected(name: ServiceName, settings: Settings) -> None:
    """Fails now, rather than after the models have loaded."""
    if files := server_files(name, settings):
        files.read()
    is_front = name is ServiceName.NEGOTIATION
    if settings.allow_insecure or is_loopback(settings.host):
        return
    if not files or (is_front and not settings.access):
        needs = "EQN_TLS_CERT, EQN_TLS_KEY and EQN_ACCESS"
        if not is_front:
            needs = "EQN_MESH_CERT, EQN_MESH_KEY and EQN_MESH_CA"
        raise InputError(
            f"refusing to listen on {settings.host} without TLS and authentication:"
            f" set {needs}, or pass --allow-insecure"
        )


def server_credentials(files: TlsFiles) -> grpc.ServerCredentials:
    """Each new connection gets the certificates that are on disk at the time."""
    certificates = files.watched()
    served = certificates.current()

    def configuration() -> grpc.ServerCertificateConfiguration:
        return grpc.ssl_server_certificate_configuration([(served.key, served.cert)], served.ca)

    def if_rotated() -> grpc.ServerCertificateConfiguration | None:
        nonlocal served
        before, served = served, certificates.current()
        return None if served is before else configuration()

    return grpc.dynamic_ssl_server_credentials(
        configuration(),
        if_rotated,  # type: ignore[arg-type]  # The stubs leave out None, for "unchanged".
        require_client_authentication=files.ca is not None,
    )
