"""What someone at the table sees: the whole position, and only their own coins (W44)."""

from engine.core.seats import Roster, SeatId, Viewer
from engine.games.realms.state import (
    Campaign,
    Holding,
    Pairing,
    Phase,
    Player,
    Position,
    Realm,
    Realms,
    Stack,
)


class RealmsView(Position):
    names: dict[SeatId, str]
    coins: dict[SeatId, int]
    totals: dict[SeatId, list[int]]


def copied(position: Position) -> Position:
    """Only what is public, to try moves on. The map and the banners never change, so are shared.

    Building a model afresh is several times as quick as copying it.
    """
    public = {name: getattr(position, name) for name in Position.model_fields}
    public.update(
        inventions=dict(position.inventions),
        players=[Player(**vars(each)) for each in position.players],
        holdings={at: Holding(**vars(each)) for at, each in position.holdings.items()},
        realms={name: Realm(**vars(each)) for name, each in position.realms.items()},
        market=[Pairing(**vars(each)) for each in position.market],
        peoples=Stack(**vars(position.peoples)),
        powers=Stack(**vars(position.powers)),
        campaign=position.campaign and Campaign(**vars(position.campaign)),
        marched=list(position.marched),
        changed=list(position.changed),
    )
    return Position.model_construct(**public)


def view(state: Realms, viewer: Viewer, roster: Roster) -> RealmsView:
    everything = viewer.sees_all or state.phase is Phase.OVER
    known = [seat for seat in state.coins if everything or seat == viewer.seat]
    return RealmsView.model_construct(
        **dict(copied(state)),
        names={seat: roster.names[seat] for seat in state.seats},
        coins={seat: state.coins[seat] for seat in known},
        totals={seat: list(state.totals[seat]) for seat in known},
    )
