"""The sentence for each map event: placing and moving, walls, doors, spots and zones."""

from longbox.engine.maps.squares import square_text
from longbox.engine.narration.templates import words
from longbox.events import vocabulary as v
from longbox.events.message import say
from longbox.events.places import UNIT


def map_sentence(event: v.Event, who: str) -> str:
    match event:
        case v.Placed(position=None):
            return words("map.placed/off", who=who)
        case v.Placed(position=position) if position:
            values = {"way": event.way, "squares": event.squares, "size": position.size}
            return words(f"map.placed/{event.how}", who=who, square=square_text(position), **values)
        case v.MapDrawn(cleared=True):
            return words("map.cleared")
        case v.MapDrawn():
            doors = sum(wall.door for wall in event.walls)
            return words(
                "map.drawn", name=event.name, walls=len(event.walls) - doors, doors=doors, spots=len(event.spots)
            )
        case v.WallBuilt(wall=wall):
            kind = say(f"map.kind/{'door' if wall.door else 'roof' if wall.block else 'wall'}")
            start = square_text((wall.x1 // UNIT, wall.y1 // UNIT))
            end = square_text((wall.x2 // UNIT - wall.block, wall.y2 // UNIT - wall.block))
            return words("map.built", kind=kind, material=wall.material, start=start, end=end, height=wall.height)
        case v.DoorSet():
            return words("map.door-set", square=square_text(event.near), open=event.open)
        case v.SpotNamed():
            return words("map.spot-named", name=event.name, square=square_text(event.square))
        case v.ZoneMade():
            return words("map.zone-made", who=who, name=event.zone.name, squares=len(event.zone.cells))
        case _:
            return ""
