"""An invitation lets athletes join the squad themselves, by signing in to the install's app at Intervals.icu."""

from stridewatch.providers.oauth import granted_query
from stridewatch.storage.links import INVITED, Links
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.usecases.sign_in import approved_app
from stridewatch.worker.usecases.squad import sign_member_in


def invitation(runtime: Runtime, renew: bool = False) -> str:
    approved_app(runtime)
    links = Links(runtime.database)
    if renew:
        links.revoke(INVITED)
    return links.token_of(INVITED)


def is_an_invitation(runtime: Runtime, token: str) -> bool:
    return Links(runtime.database).holder_of(token) == INVITED


def sign_in_address(runtime: Runtime, way_back: str, state: str) -> str:
    return approved_app(runtime).authorize_url(way_back, state)


def join(runtime: Runtime, address: str, state: str) -> tuple[str, str]:
    """`address` is the one that the browser came back with. Returns the member's id, and the token of their pages."""
    member = sign_member_in(runtime, approved_app(runtime).exchange(granted_query(address, state)))
    return member.id, Links(runtime.database).token_of(member.id)
