"""Short, lasting names for values."""

from hashlib import blake2b

import msgspec


def digest(*identity: object) -> str:
    """The same twenty characters for the same values, in any release."""
    return blake2b(msgspec.json.encode(identity, order="sorted"), digest_size=10).hexdigest()
