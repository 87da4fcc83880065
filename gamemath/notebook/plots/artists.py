"""Everything that a figure shows, read from its artists before any layout has moved them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axis import Axis
from matplotlib.collections import Collection
from matplotlib.colors import to_rgba_array
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text
from mpl_toolkits.mplot3d.art3d import Line3D, Line3DCollection, Poly3DCollection


def visible(artist: Any) -> Iterator[Any]:
    """An artist and all that are shown inside it. An axis gives its words, and not its ticks."""
    if not artist.get_visible() or (isinstance(artist, Text) and not artist.get_text()):
        return
    yield artist
    inside = artist.get_children()
    if isinstance(artist, Axis):
        inside = [artist.label, *artist.get_ticklabels(which="both")]
    for child in inside:
        yield from visible(child)


def _columns(points: Any) -> list[Any]:
    """Each coordinate apart, so that each is rounded on its own scale."""
    return list(np.moveaxis(np.asarray(points, dtype=float), -1, 0))


def _paint(*colours: Any) -> list[bytes]:
    return [(255 * to_rgba_array(colour)).round().astype("u1").tobytes() for colour in colours]


def _shape(drawn: Any) -> list[Any]:
    # matplotlib has no public way to read 3D collections. If these names go, this raises.
    if isinstance(drawn, Poly3DCollection):
        return _columns(drawn._faces if hasattr(drawn, "_faces") else drawn._vec[:3].T)  # 3.10
    if isinstance(drawn, Line3DCollection):
        return [_columns(segment) for segment in drawn._segments3d]
    paths = [_columns(path.vertices) for path in drawn.get_paths() or ()]
    return [_columns(drawn.get_offsets()), paths, getattr(drawn, "_offsets3d", None)]


def contents(artist: Any) -> Iterator[Any]:
    """One artist's words, data, colours and marks."""
    if isinstance(artist, Text):
        place = getattr(artist, "xy", artist.get_position())
        yield artist.get_text(), _paint(artist.get_color())
        yield [float(x) if isinstance(x, int | float) else x for x in place]
    elif isinstance(artist, Axis):
        yield artist.get_scale(), artist.get_view_interval()
        yield artist.get_major_formatter().get_offset()
    elif isinstance(artist, Line2D):
        solid = np.transpose(artist.get_data_3d()) if isinstance(artist, Line3D) else None
        yield _columns(artist.get_xydata() if solid is None else solid)
        yield artist.get_linestyle(), artist.get_marker(), artist.get_drawstyle()
        yield _paint(artist.get_color(), artist.get_markerfacecolor()), artist.get_alpha()
    elif isinstance(artist, Patch):
        yield _paint(artist.get_facecolor(), artist.get_edgecolor()), artist.get_hatch()
        if artist.axes and artist in artist.axes.patches:  # and not a frame or a background
            yield _columns(artist.get_patch_transform().transform(artist.get_path().vertices))
    elif isinstance(artist, Collection):
        yield _shape(artist), artist.get_hatch(), getattr(artist, "get_sizes", list)()
        yield _paint(Collection.get_facecolor(artist), Collection.get_edgecolor(artist))
    if isinstance(artist, AxesImage):
        yield artist.get_extent(), artist.origin
    if isinstance(artist, AxesImage | Collection) and artist.get_array() is not None:
        yield artist.get_array(), artist.get_clim(), _paint(artist.get_cmap()(np.linspace(0, 1, 9)))
