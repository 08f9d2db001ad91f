from tests.rigs.downloads import download

__all__ = ["download"]
