"""The HTTP API and its playground."""

from anaphora.integrations.server.app import create_app

__all__ = ["create_app"]
