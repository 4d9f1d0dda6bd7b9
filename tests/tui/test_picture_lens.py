from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from textual.geometry import Offset, Size

from trailview.model.pictures import Box
from trailview.tui.widgets.picture_cells import inked_quadrants, quadrants
from trailview.tui.widgets.picture_lens import Lens

ROOM = Size(80, 20)
MOVES = [Lens.zoomed_in, Lens.zoomed_out, Lens.toggled, lambda lens: lens.panned(Offset(500, -7))]


def sizes(most):
    return st.builds(Size, st.integers(1, most), st.integers(1, most))


def test_a_fitted_picture_keeps_its_shape_and_is_never_enlarged():
    assert Lens(Size(1000, 1000), ROOM).shown.size == (40, 20)
    assert Lens(Size(4, 4), ROOM).shown.size == (4, 2)


def test_zooming_keeps_the_centre_also_by_way_of_the_fitted_picture():
    picture = Size(3840, 2160)
    near = Lens(picture, ROOM).toggled().panned(Offset(-900, 100))
    left, top, right, bottom = near.zoomed_out().zoomed_out().area_in(picture)
    assert ((left + right) / 2, (top + bottom) / 2) == (1020, 1280)
    assert near.toggled().toggled().shown == near.shown


def test_a_box_is_shown_whole():
    box = Box(3000, 40, 3500, 60)
    lens = Lens(Size(3840, 2160), ROOM).aimed_at(box)
    assert lens.zoom == 8 and ROOM.region.contains_region(lens.cells_of(box))


@given(sizes(9000), sizes(200), st.lists(st.sampled_from(MOVES), max_size=8))
def test_the_view_stays_within_the_picture_and_the_room(picture, room, moves):
    lens = Lens(picture, room)
    for move in moves:
        lens = move(lens)
    left, top, right, bottom = lens.area_in(picture)
    assert 0 <= left < right <= picture.width and 0 <= top < bottom <= picture.height
    assert lens.shown.width <= room.width and lens.shown.height <= room.height


def test_a_cell_holds_four_pixels_in_two_colours():
    image = Image.new("RGB", (2, 2), "red")
    image.putpixel((1, 0), (0, 0, 255))
    ((cell,),) = quadrants(image, (0, 0, 2, 2), Size(1, 1))
    assert (cell.text, cell.style.color.name, cell.style.bgcolor.name) == ("▝", "#0000ff", "#ff0000")


def test_without_colour_a_stroke_is_ink_on_any_paper():
    for paper, ink in [("white", "black"), ("navy", "white")]:
        image = Image.new("RGB", (24, 2), paper)
        image.paste(ink, (12, 0, 13, 2))
        assert inked_quadrants(image, (0, 0, 24, 2), Size(12, 1)) == ["      ▌     "]
